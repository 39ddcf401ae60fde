/* SPDX-License-Identifier: MIT */
/* A branch predictor of any model.  */

#include "model/predictor.h"

/* A streak's state is twice its length, plus one if it is of taken branches.
   A random pattern has no streak this long, and a loop that has one pays
   under 2% for its exit.  */
enum
{
  SETTLED_STREAK = 64
};

static bool
has_btb (const struct annot_machine *machine)
{
  return machine->predictor.model >= ANNOT_PREDICTOR_COUNTER;
}

size_t
annot_predictor_bytes (const struct annot_machine *machine)
{
  size_t entries = has_btb (machine) ? machine->predictor.buffer.entries : 0;
  return sizeof (struct annot_predictor)
         + entries * sizeof (struct annot_btb_entry);
}

void
annot_predictor_start (struct annot_predictor *predictor,
                       const struct annot_machine *machine)
{
  struct annot_predictor_design design = machine->predictor;
  if (!design.block_bytes)
    design.block_bytes = design.model == ANNOT_PREDICTOR_BTC
                             ? machine->caches[ANNOT_ICACHE].line_bytes
                             : 1;
  predictor->btb = (struct annot_btb){ design, predictor->btb_entries };
  predictor->long_history_mask
      = design.history_bits ? UINT64_MAX >> (64 - design.history_bits) : 0;
  if (design.model == ANNOT_PREDICTOR_CACHEGRIND)
    predictor->history_mask = predictor->long_history_mask % ANNOT_HISTORIES;
}

static inline struct annot_outcome
counter_outcome (const struct annot_branch *branch)
{
  const uint32_t rows = 1 << 7;
  return (struct annot_outcome){ branch->address % rows * ANNOT_HISTORIES,
                                 branch->address, 2, branch->taken };
}

static inline struct annot_outcome
streak_outcome (const struct annot_branch *branch)
{
  /* Branches are two bytes long at least.  */
  return (struct annot_outcome){ branch->address / 2 % ANNOT_IDLE_ROW,
                                 branch->address, 1,
                                 2 * SETTLED_STREAK + branch->taken };
}

bool
annot_outcome_of (const struct annot_machine *machine,
                  const struct annot_branch *branch,
                  struct annot_outcome *outcome)
{
  if (branch->is_indirect || has_btb (machine))
    return false;
  *outcome = machine->predictor.model == ANNOT_PREDICTOR_MODERN
                 ? streak_outcome (branch)
                 : counter_outcome (branch);
  return true;
}

static bool
predict_as_cachegrind (struct annot_predictor *predictor,
                       const struct annot_branch *branch)
{
  if (branch->is_indirect)
    {
      uint64_t *last
          = &predictor->last_targets[branch->address % ANNOT_LAST_TARGETS];
      bool missed = *last != branch->target;
      *last = branch->target;
      return missed;
    }
  struct annot_outcome outcome = counter_outcome (branch);
  return annot_predict_by_counter (predictor, &predictor->history, &outcome);
}

static bool
predict_as_modern (struct annot_predictor *predictor,
                   const struct annot_branch *branch)
{
  if (branch->is_indirect)
    return annot_predict_target (&predictor->targets, branch->address,
                                 branch->target, predictor->perceptron.history);
  struct annot_outcome outcome = streak_outcome (branch);
  return !annot_is_settled (predictor, &outcome)
         && annot_predict_unsettled (predictor, &outcome);
}

bool
annot_predict (struct annot_predictor *predictor,
               const struct annot_branch *branch)
{
  switch (predictor->btb.design.model)
    {
    case ANNOT_PREDICTOR_MODERN:
      return predict_as_modern (predictor, branch);
    case ANNOT_PREDICTOR_CACHEGRIND:
      return predict_as_cachegrind (predictor, branch);
    default:
      return annot_btb_predict (&predictor->btb, branch);
    }
}
