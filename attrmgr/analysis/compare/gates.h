/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Limits on how much an event may grow or fall from one profile to the next. */
#ifndef ANNOT_ANALYSIS_COMPARE_GATES_H
#define ANNOT_ANALYSIS_COMPARE_GATES_H

#include "analysis/compare/diff.h"

struct annot_gate
{
  enum annot_key event;
  double percent; /* The most growth that passes, or for a floor the least.  */
  bool is_floor;
  bool passed;
};

struct annot_gates
{
  struct annot_gate *items;
  size_t count;
  const char *objection; /* Why none can pass (see objections.h), or null.  */
  bool passed;           /* All did.  */
};

/* Set "passed" in GATES and in each of them.  Growth from zero is above any
   limit.  */
void annot_judge_gates (struct annot_gates *gates,
                        const struct annot_diff *diff);

/* Whether two results differ in the machine that was modelled, and not only in
   what was recorded of it.  */
bool annot_machines_differ (const struct annot_results *a,
                            const struct annot_results *b);

/* Whether that alone could change their totals of EVENT.  */
bool annot_machines_bias (const struct annot_results *a,
                          const struct annot_results *b, enum annot_key event);

#endif
