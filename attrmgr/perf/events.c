/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "perf/events.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "base/folder.h"
#include "format/events.h"
#include "support/memory.h"

/* The events of perf that measure none of ours.  */
static const struct
{
  const char *names; /* Shell patterns between bars.  */
  bool is_time;
  const char *measure;
} others[] = {
  { "cpu-clock|task-clock", true, NULL },
  { "?(cpu-)cycles|cpu_clk_unhalted.@(thread|core)*", true, "cycles" },
  { "instructions|inst_retired.*", false, "instructions" },
  { "*-cycles-frontend", false, "frontend_stall_cycles" },
  { "*-cycles-backend", false, "backend_stall_cycles" },
};

/* Whether a part of NAME, such as "cycles" in "cpu/cycles/u", is among NAMES.
 */
static bool
has_part (const char *name, const char *names)
{
  char *pattern = concat ("@(", names, ")", NULL);
  char *parts = xstrdup (name);
  bool is_found = false;
  for (char *rest = parts; rest && !is_found;)
    is_found
        = fnmatch (pattern, strsep (&rest, "/:,"), FNM_EXTMATCH | FNM_CASEFOLD)
          == 0;
  free (parts);
  free (pattern);
  return is_found;
}

struct annot_event_meaning
annot_event_meaning (const char *name)
{
  for (size_t i = 0; i < ARRAY_SIZE (others); i++)
    if (has_part (name, others[i].names))
      return (struct annot_event_meaning){ ANNOT_KEY_OTHER, others[i].is_time,
                                           others[i].measure };
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (annot_events[key].perf_names
        && has_part (name, annot_events[key].perf_names))
      return (struct annot_event_meaning){ key, false, annot_keys[key].name };
  return (struct annot_event_meaning){ .key = ANNOT_KEY_OTHER };
}

struct candidate
{
  const char *name;
  uint32_t type;
  uint64_t config;
};

#define D1_READ_MISSES                                                         \
  (PERF_COUNT_HW_CACHE_L1D | PERF_COUNT_HW_CACHE_OP_READ << 8                  \
   | PERF_COUNT_HW_CACHE_RESULT_MISS << 16)

static const struct candidate cpu_clock
    = { "cpu-clock", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK },
    cycles = { "cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES },
    d1_misses = { "L1-dcache-load-misses", PERF_TYPE_HW_CACHE, D1_READ_MISSES },
    ll_misses
    = { "cache-misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES },
    mispredicts
    = { "branch-misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES };

/* Of these only the totals over time are used.  */
static const struct candidate totals[] = {
  { "instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS },
  { "stalled-cycles-frontend", PERF_TYPE_HARDWARE,
    PERF_COUNT_HW_STALLED_CYCLES_FRONTEND },
  { "stalled-cycles-backend", PERF_TYPE_HARDWARE,
    PERF_COUNT_HW_STALLED_CYCLES_BACKEND },
};

/* What follows an event's name.  Only the program's own code is sampled, which
   needs no privilege.  A copy of the stack can be unwound with no frame
   pointers.  */
#define WITH_BRANCHES "/branch_type=any/uP"
#define WITH_STACK "/call-graph=dwarf/u"
#define WITH_BOTH "/branch_type=any,call-graph=dwarf/uP"
#define PRECISELY ":uP"
#define ROUGHLY "/freq=97/u"

/* Samples a second, all prime to stay out of step with timers.  One from the
   clock of a virtual machine costs the program 12 microseconds, so the last
   two slow it by 0.4% and 1.4%.  */
#define COUNTER_FREQUENCY "1499"
#define CLOCK_FREQUENCY "307"
#define BOOSTER_FREQUENCY "1193"

#define BOOSTER                                                                \
  ANNOT_BOOSTER "/name=" ANNOT_BOOSTER ",freq=" BOOSTER_FREQUENCY              \
                ",call-graph=dwarf/u"

struct planner
{
  annot_event_trial *try_event;
  struct annot_event_plan *plan;
  struct annot_arena *arena;
};

static int
try_candidate (const struct planner *planner, const struct candidate *event,
               bool with_branches)
{
  return planner->try_event (&(struct perf_event_attr){
      .size = sizeof (struct perf_event_attr),
      .type = event->type,
      .config = event->config,
      .sample_freq = 1,
      .freq = true,
      .sample_type = with_branches ? PERF_SAMPLE_BRANCH_STACK : PERF_SAMPLE_IP,
      .branch_sample_type = with_branches ? PERF_SAMPLE_BRANCH_ANY : 0,
      .disabled = true,
      .exclude_kernel = true,
      .exclude_hv = true });
}

/* TERMS, with the size of any stack that they ask for.  */
static const char *
size_stack (const struct planner *planner, const char *terms)
{
  const char *end = strrchr (terms, '/');
  return strstr (terms, "call-graph")
             ? annot_format_text (planner->arena, "%.*s,stack-size=%u%s",
                                  (int)(end - terms), terms,
                                  planner->plan->stack_bytes, end)
             : terms;
}

/* Add EVENT with its TERMS, and return true, if the machine has it.  */
static bool
add_event (struct planner *planner, const struct candidate *event,
           const char *terms)
{
  bool with_branches = strstr (terms, "branch_type");
  if (try_candidate (planner, event, with_branches) != 0)
    return false;
  const char *extra = with_branches                     ? " with branch records"
                      : strcmp (terms, WITH_STACK) == 0 ? " with call stacks"
                                                        : "";
  struct annot_event_plan *plan = planner->plan;
  bool is_first = !*plan->events;
  plan->events = annot_format_text (planner->arena, "%s%s%s%s", plan->events,
                                    is_first ? "" : ",", event->name,
                                    size_stack (planner, terms));
  plan->description
      = annot_format_text (planner->arena, "%s%s%s%s", plan->description,
                           is_first ? "" : ", ", event->name, extra);
  return true;
}

/* Return false if the machine has no counters.  Branch records have the calls
   and the mispredictions in them.  */
static bool
add_counters (struct planner *planner)
{
  bool has_branches = add_event (planner, &cycles, WITH_BOTH);
  if (!has_branches && !add_event (planner, &cycles, WITH_STACK))
    return false;
  if (!has_branches)
    add_event (planner, &mispredicts, PRECISELY);

  const char *terms = has_branches ? WITH_BRANCHES : PRECISELY;
  if (!add_event (planner, &d1_misses, terms))
    add_event (planner, &ll_misses, terms);
  for (size_t i = 0; i < ARRAY_SIZE (totals); i++)
    add_event (planner, &totals[i], ROUGHLY);
  return true;
}

int
annot_plan_events (struct annot_event_plan *plan, annot_event_trial *try_event,
                   struct annot_arena *arena)
{
  struct planner planner = { try_event, plan, arena };
  plan->events = plan->description = "";
  bool has_counters = add_counters (&planner);
  bool can_sample
      = has_counters || add_event (&planner, &cpu_clock, WITH_STACK);
  plan->frequency = has_counters ? COUNTER_FREQUENCY : CLOCK_FREQUENCY;
  plan->booster = has_counters ? NULL : size_stack (&planner, BOOSTER);
  return can_sample ? 0 : try_candidate (&planner, &cpu_clock, false);
}

static int
try_to_open (struct perf_event_attr event)
{
  long fd = syscall (SYS_perf_event_open, &event, 0, -1, -1, 0);
  if (fd < 0)
    return errno;
  close ((int)fd);
  return 0;
}

/* A hybrid processor has a PMU for each kind of core, such as cpu_core and
   cpu_atom.  perf opens an event on all of them, and fails if one lacks it.
   Like perf, this takes $SYSFS_PATH for /sys.  */
static int
try_on_each_core (struct perf_event_attr event)
{
  char *pattern = concat (getenv ("SYSFS_PATH") ?: "/sys",
                          "/bus/event_source/devices/cpu_*/type", NULL);
  glob_t types = { 0 };
  glob (pattern, 0, NULL, &types);
  int refusal = 0;
  for (size_t i = 0; i < types.gl_pathc && !refusal; i++)
    {
      char text[16];
      annot_read_start (AT_FDCWD, types.gl_pathv[i], text, sizeof text);
      /* The upper half names the PMU.  */
      event.config = strtoull (text, NULL, 10) << 32 | (uint32_t)event.config;
      refusal = try_to_open (event);
    }
  globfree (&types);
  free (pattern);
  return refusal;
}

int
annot_try_event (struct perf_event_attr *event)
{
  int refusal = try_to_open (*event);
  return refusal || event->type == PERF_TYPE_SOFTWARE
             ? refusal
             : try_on_each_core (*event);
}
