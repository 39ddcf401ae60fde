/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/compare/gates.h"

#include "machine/options.h"

void
annot_judge_gates (struct annot_gates *gates, const struct annot_diff *diff)
{
  gates->passed = true;
  for (size_t i = 0; i < gates->count; i++)
    {
      struct annot_gate *gate = &gates->items[i];
      double percent = annot_growth_percent (diff, &diff->totals, gate->event);
      gate->passed = !gates->objection
                     && (gate->is_floor ? percent >= gate->percent
                                        : percent <= gate->percent);
      gates->passed &= gate->passed;
    }
}

bool
annot_machines_differ (const struct annot_results *a,
                       const struct annot_results *b)
{
  if (!a->model || !b->model)
    return a->machine && b->machine && strcmp (a->machine, b->machine) != 0;

  struct annot_machine alike = *b->model;
  alike.profiles_accesses = a->model->profiles_accesses;
  alike.profiles_branches = a->model->profiles_branches;
  alike.profiles_predicates = a->model->profiles_predicates;
  alike.classifies_misses = a->model->classifies_misses;
  alike.draws_miss_curve = a->model->draws_miss_curve;
  alike.follows_paths = a->model->follows_paths;
  char ours[ANNOT_MACHINE_TEXT_BYTES], theirs[ANNOT_MACHINE_TEXT_BYTES];
  annot_machine_text (a->model, ours);
  annot_machine_text (&alike, theirs);
  return strcmp (ours, theirs) != 0;
}

/* Stall cycles are a sum over whatever was profiled.  */
static bool
stall_differently (const struct annot_results *a, const struct annot_results *b)
{
  return (a->measured ^ b->measured)
         & (ANNOT_KEY_BIT (ANNOT_KEY_D1_MISSES)
            | ANNOT_KEY_BIT (ANNOT_KEY_MISPREDICTS));
}

bool
annot_machines_bias (const struct annot_results *a,
                     const struct annot_results *b, enum annot_key event)
{
  if (!annot_machines_differ (a, b))
    return event == ANNOT_KEY_STALL_CYCLES && stall_differently (a, b);
  if (!a->model || !b->model
      || a->model->counts_like_cachegrind != b->model->counts_like_cachegrind)
    return true;
  if (annot_events[event].dependence == ANNOT_ON_LINE_SIZE)
    return a->model->caches[ANNOT_DCACHE].line_bytes
           != b->model->caches[ANNOT_DCACHE].line_bytes;
  return annot_events[event].dependence == ANNOT_ON_WHOLE_MACHINE;
}
