/* SPDX-License-Identifier: MIT */
/* A branch predictor of any model.  */

#include "model/predictor.h"

static bool
has_streaks (const struct annot_predictor_design *design)
{
  return design->model == ANNOT_PREDICTOR_MODERN;
}

static bool
has_btb (const struct annot_predictor_design *design)
{
  return design->model >= ANNOT_PREDICTOR_COUNTER;
}

static uint64_t
history_mask (const struct annot_predictor_design *design)
{
  return design->history_bits ? UINT64_MAX >> (64 - design->history_bits) : 0;
}

/* The state in which a branch that is TAKEN, or not, changes nothing.  */
static unsigned
settled_state (const struct annot_predictor_design *design, bool taken)
{
  return has_streaks (design) ? ANNOT_SETTLED_STREAK + taken
                              : 3 * ANNOT_COUNTER_STEP * taken;
}

size_t
annot_predictor_bytes (const struct annot_machine *machine)
{
  size_t entries
      = has_btb (&machine->predictor) ? machine->predictor.buffer.entries : 0;
  return sizeof (struct annot_predictor)
         + entries * sizeof (struct annot_btb_entry);
}

static uint32_t
next_counters (bool taken)
{
  uint32_t bytes = 0;
  for (unsigned value = 0; value < 4; value++)
    {
      unsigned next = taken ? value + (value < 3) : value - (value > 0);
      bytes |= (next * ANNOT_COUNTER_STEP
                + (value / 2 != taken) * ANNOT_WAS_WRONG)
               << value * ANNOT_COUNTER_STEP;
    }
  return bytes;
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
  predictor->history_mask = history_mask (&design);
  for (unsigned i = ANNOT_IDLE_ROW; i < sizeof predictor->states; i++)
    predictor->states[i] = settled_state (&design, false);
}

struct annot_outcome
annot_no_outcome (const struct annot_machine *machine, uint32_t number,
                  bool is_apart)
{
  const struct annot_predictor_design *design = &machine->predictor;
  return (struct annot_outcome){
    .apart = is_apart ? UINT64_MAX : 0,
    .row = ANNOT_IDLE_ROW + number % ANNOT_HISTORIES,
    /* A search for unsettled streaks is to find those that are apart.  */
    .settled = settled_state (design, is_apart && has_streaks (design)),
  };
}

bool
annot_outcome_of (const struct annot_predictor_design *design,
                  const struct annot_branch *branch,
                  struct annot_outcome *outcome)
{
  if (branch->is_indirect || has_btb (design))
    return false;
  *outcome = (struct annot_outcome){
    .taken = branch->taken,
    .shift = 1,
    .settled = settled_state (design, branch->taken),
  };
  if (has_streaks (design))
    {
      /* Branches are two bytes long at least.  */
      outcome->row = branch->address / 2 % ANNOT_IDLE_ROW;
      outcome->salt = annot_perceptron_salt (branch->address);
      outcome->sign = branch->taken ? 1 : -1;
    }
  else
    {
      const uint32_t rows = 1 << 7;
      outcome->row = branch->address % rows * ANNOT_HISTORIES;
      outcome->history_mask = history_mask (design) % ANNOT_HISTORIES;
      outcome->next_counters = next_counters (branch->taken);
    }
  return true;
}

/* Learn BRANCH, which has no short form, and return whether it was missed.  */
static bool
misses (struct annot_predictor *predictor, const struct annot_branch *branch)
{
  if (has_btb (&predictor->btb.design))
    return annot_btb_predict (&predictor->btb, branch);
  if (has_streaks (&predictor->btb.design))
    return annot_predict_target (&predictor->targets, branch->address,
                                 branch->target,
                                 predictor->history & predictor->history_mask);

  uint64_t *last
      = &predictor->last_targets[branch->address % ANNOT_LAST_TARGETS];
  bool missed = *last != branch->target;
  *last = branch->target;
  return missed;
}

void
annot_predict (struct annot_predictor *predictor,
               const struct annot_branch *branch, struct annot_score *score)
{
  struct annot_outcome outcome;
  if (annot_outcome_of (&predictor->btb.design, branch, &outcome))
    annot_predict_outcome (predictor, &outcome, branch->id, score);
  else
    annot_add_to_score (score, branch->id, misses (predictor, branch));
}
