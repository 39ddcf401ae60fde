/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether a choice is cheaper as a branch or as straight code.  */

#include "optimize/branchless-cost.h"

static double
larger (double a, double b)
{
  return a > b ? a : b;
}

static double
length_of (struct annot_chain chain, double stall_share)
{
  return chain.cycles + chain.stall_cycles * stall_share;
}

/* How much longer a trip takes with a select than with a branch that is
   always predicted.  */
static double
delay_cycles (const struct annot_recurrence *recurrence,
              const struct annot_thresholds *thresholds)
{
  double stall_share
      = recurrence->is_prefetched
            ? thresholds->branchless_prefetched_stall_percent / 100.0
            : 1;
  double with_branch = larger (
      length_of (recurrence->through_values, stall_share),
      recurrence->instructions / thresholds->branchless_instructions_per_cycle);
  return larger (
      length_of (recurrence->through_condition, stall_share) - with_branch, 0);
}

bool
annot_is_unpredictable (double mispredicts,
                        const struct annot_thresholds *thresholds)
{
  return mispredicts > 0
         && mispredicts * 100 >= thresholds->branchless_least_miss_percent;
}

bool
annot_is_predictable (double mispredicts,
                      const struct annot_thresholds *thresholds)
{
  return mispredicts * 100 <= thresholds->branchless_predictable_percent;
}

struct annot_choice_cost
annot_weigh_flattening (const struct annot_choice *choice,
                        const struct annot_thresholds *thresholds)
{
  double removed = larger (choice->mispredicts - choice->kept_mispredicts, 0);
  /* After a misprediction the branch has waited as well.  */
  double predicted = larger (1 - choice->mispredicts, 0);
  struct annot_choice_cost cost = {
    .saved_cycles = removed * choice->penalty_cycles,
    .work_cycles = choice->extra_instructions
                   / thresholds->branchless_instructions_per_cycle,
    .wait_cycles = predicted * delay_cycles (&choice->recurrence, thresholds)
                   * thresholds->branchless_wait_percent / 100,
  };

  if (!annot_is_unpredictable (removed, thresholds))
    cost.verdict = ANNOT_CHOICE_PREDICTABLE;
  else if (cost.saved_cycles > cost.work_cycles + cost.wait_cycles)
    cost.verdict = ANNOT_CHOICE_FLATTEN;
  else if (cost.wait_cycles > cost.work_cycles)
    cost.verdict = ANNOT_CHOICE_TOO_LONG_A_WAIT;
  else
    cost.verdict = ANNOT_CHOICE_TOO_MUCH_WORK;
  return cost;
}

double
annot_weigh_branching (const struct annot_choice *choice,
                       const struct annot_thresholds *thresholds)
{
  if (!annot_is_predictable (choice->mispredicts, thresholds))
    return 0;
  double saved = delay_cycles (&choice->recurrence, thresholds)
                 - choice->mispredicts * choice->penalty_cycles;
  return saved >= thresholds->branchless_least_saved_cycles ? saved : 0;
}
