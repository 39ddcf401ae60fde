/* SPDX-License-Identifier: GPL-3.0-or-later */
/* perf's events: what they mean to us, and which to record.  */
#ifndef ANNOT_PERF_EVENTS_H
#define ANNOT_PERF_EVENTS_H

#include <linux/perf_event.h>

#include "base/arena.h"
#include "format/keys.h"

struct annot_event_meaning
{
  enum annot_key key; /* Our event that it measures, or ANNOT_KEY_OTHER.  */
  bool is_time;
  const char *measure; /* Its name in a phase, or null.  */
};

/* What perf's event NAME measures.  NAME may have a PMU, terms and
   modifiers.  */
struct annot_event_meaning annot_event_meaning (const char *name);

#define ANNOT_BOOSTER "task-clock"

/* What to ask of `perf record'.  */
struct annot_event_plan
{
  unsigned stack_bytes;    /* What a sample is to copy.  The caller sets it.  */
  const char *events;      /* For its option -e.  */
  const char *description; /* For the user.  */

  /* Unless the user gives a frequency: the one to use, and null or a further
     event, called ANNOT_BOOSTER, that is affordable only in a short run.  */
  const char *frequency;
  const char *booster;
};

/* Returns 0 if the event can be opened, or else why not, as an errno.  */
typedef int annot_event_trial (struct perf_event_attr *event);

/* Set PLAN to the best that TRY_EVENT allows.  Returns 0, or why not even the
   clock can be sampled.  */
int annot_plan_events (struct annot_event_plan *plan,
                       annot_event_trial *try_event, struct annot_arena *arena);

/* Try EVENT on this machine, every core of which must have it.  */
int annot_try_event (struct perf_event_attr *event);

#endif
