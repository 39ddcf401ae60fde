/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choosing the events to record, on machines that are made up.  */

#include "perf/events.h"

#include <errno.h>

#include "profiles.h"

static int
locked (struct perf_event_attr *event __attribute__ ((unused)))
{
  return EACCES;
}

static int
without_counters (struct perf_event_attr *event)
{
  return event->type == PERF_TYPE_SOFTWARE ? 0 : ENOENT;
}

static int
without_branch_records (struct perf_event_attr *event)
{
  return event->branch_sample_type || event->type == PERF_TYPE_HW_CACHE
             ? EOPNOTSUPP
             : 0;
}

static int
without_stalls (struct perf_event_attr *event)
{
  return event->type == PERF_TYPE_HARDWARE
                 && event->config >= PERF_COUNT_HW_STALLED_CYCLES_FRONTEND
             ? ENOENT
             : 0;
}

static const char *
chosen_for (annot_event_trial *machine)
{
  struct annot_event_plan plan = { .stack_bytes = 4096 };
  CU_ASSERT_EQUAL (annot_plan_events (&plan, machine, &test_arena), 0);
  return plan.description;
}

TEST (the_best_events_are_chosen)
{
  CU_ASSERT_STRING_EQUAL (chosen_for (without_counters),
                          "cpu-clock with call stacks");
  CU_ASSERT_STRING_EQUAL (
      chosen_for (without_branch_records),
      "cycles with call stacks, branch-misses, cache-misses, "
      "instructions, stalled-cycles-frontend, "
      "stalled-cycles-backend");
  CU_ASSERT_STRING_EQUAL (chosen_for (without_stalls),
                          "cycles with branch records, L1-dcache-load-misses "
                          "with branch records, instructions");
}

TEST (a_refusal_is_passed_on)
{
  struct annot_event_plan plan = { .stack_bytes = 4096 };
  CU_ASSERT_EQUAL (annot_plan_events (&plan, locked, &test_arena), EACCES);
}
