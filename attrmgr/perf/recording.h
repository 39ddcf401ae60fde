/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the samples of one recording add up to.

     struct annot_recording *recording = annot_recording_new (&arena);
     annot_read_samples (recording, stream, &error);
     annot_recording_finish (recording, &profile, &error);
     annot_places_close (&recording->places);  */
#ifndef ANNOT_PERF_RECORDING_H
#define ANNOT_PERF_RECORDING_H

#include "format/profile.h"
#include "perf/events.h"
#include "perf/stacks.h"
#include "perf/tasks.h"

struct annot_recorded_event
{
  const char *name;
  struct annot_event_meaning meaning;
  uint64_t samples;
  struct annot_recorded_event *next;
};

/* What is kept of each sample.  */
struct annot_hit
{
  struct annot_code_place *place;
  const struct annot_recorded_event *event;
  double when; /* In seconds if they are given, else in samples.  */
  uint64_t period;
  bool missed_d1;
};

/* The counters of a context.  Which samples count as "samples" is known only at
   the end.  */
enum
{
  ANNOT_IN_TIME_SAMPLES,
  ANNOT_IN_OTHER_SAMPLES,
  ANNOT_IN_FIRST_EVENT
};

struct annot_counter
{
  enum annot_key key; /* From ANNOT_IN_FIRST_EVENT on.  */
  bool has_stacks;
};

struct annot_recording
{
  struct annot_arena *arena;
  struct annot_places places;
  struct annot_tasks tasks;
  struct annot_stacks stacks;
  struct annot_counter counters[ANNOT_CONTEXT_COUNTERS];
  size_t n_counters;
  struct annot_recorded_event *events;
  struct annot_hit *hits;
  size_t n_hits;
  uint64_t n_lost;
  uint64_t n_left_out;       /* By the selection of TASKS.  */
  const char *ignored_event; /* Or null.  */

  bool has_time; /* Some event measures it.  */
  bool has_branches;

  /* By the names that doc/reference/file-format.md gives.  */
  struct annot_sums paths, miss_paths, call_paths, calls_seen;
};

struct annot_recording *annot_recording_new (struct annot_arena *arena);

void annot_recording_add (struct annot_recording *recording,
                          const struct annot_sample *sample);

/* Whether HIT counts among the "samples".  If some event measures time, only
   that event's hits do.  */
static inline bool
annot_is_counted (const struct annot_recording *recording,
                  const struct annot_hit *hit)
{
  return hit->event->meaning.is_time || !recording->has_time;
}

/* Whether perf lost enough samples to matter: over 1%.  */
static inline bool
annot_has_gaps (const struct annot_recording *recording)
{
  return recording->n_lost > (recording->n_hits + recording->n_left_out) / 100;
}

/* The count that HIT's period adds to, or ANNOT_KEY_OTHER.  */
enum annot_key annot_key_of_hit (const struct annot_recording *recording,
                                 const struct annot_hit *hit);

/* Fill the empty PROFILE, and settle it.  */
bool annot_recording_finish (struct annot_recording *recording,
                             struct annot_profile *profile,
                             struct annot_error *error);

/* The first step of annot_recording_finish, which fills in the header.  */
void annot_summarize (struct annot_recording *recording,
                      struct annot_profile *profile);

/* The op of POINT in the block of its body.  */
uint32_t annot_op_of (const struct annot_point *point);

#endif
