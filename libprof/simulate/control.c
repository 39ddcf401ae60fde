/* SPDX-License-Identifier: MIT */
/* The control stream: counting runs, predicting branches and fetching code.

   This is libprof's hottest loop.  For most events the prediction is settled
   and the lines are present, which takes some twenty instructions to find.  */

#include "simulate/batch.h"

/* Fetch the run of the event at INDEX, one instruction at a time.  */
static __attribute__ ((noinline)) bool
fetch_run (const struct annot_batch *batch, size_t index)
{
  const struct annot_run_details *run
      = &batch->code->details.at[batch->area->control[index]];
  struct annot_core *core = batch->core;
  if (!ANNOT_RESERVE (core->fetches, core->fetches.count + run->fetches))
    return false;

  struct annot_code_cache *cache = &core->code_cache;
  for (uint32_t i = 0; i < run->fetches; i++)
    {
      const struct annot_fetch *fetch
          = &batch->code->fetches.at[run->first_fetch + i];
      bool missed = false;
      if (!batch->options->filter)
        missed
            = annot_cache_access (&core->icache, fetch->address, fetch->bytes);
      else
        for (uint32_t n = 0; n < fetch->lines; n++)
          missed |= annot_code_cache_touch (
              cache, fetch->first_line + n,
              (fetch->address >> core->icache.line_shift) + n);
      if (missed)
        core->fetches.at[core->fetches.count++]
            = (struct annot_request){ fetch->address, fetch->id, index + 1,
                                      fetch->bytes };
    }
  return true;
}

/* Predict the branch or predicate of the event at INDEX the long way.  */
static __attribute__ ((noinline)) bool
predict (const struct annot_batch *batch, size_t index)
{
  uint32_t id = batch->area->control[index];
  const struct annot_run_details *run = &batch->code->details.at[id];
  const struct annot_branch *branch = &run->branch;
  struct annot_branch indirect;
  if (branch->is_indirect)
    {
      indirect = *branch;
      indirect.target = batch->area->targets[index];
      branch = &indirect;
    }

  struct annot_core *core = batch->core;
  if (run->is_predicted)
    batch->counts->of[ANNOT_COUNT_MISPREDICTS].at[id] += annot_predict (
        run->is_predicate ? core->predicate_predictor : core->predictor,
        branch);
  return !run->is_call
         || annot_counts_add_target (
             batch->counts,
             (struct annot_target_count){ branch->target, 1, id });
}

bool
annot_simulate_control (const struct annot_batch *batch)
{
  struct annot_core *core = batch->core;
  if (!ANNOT_RESERVE (core->last_uses,
                      batch->code->bytes >> core->icache.line_shift))
    return false;
  core->code_cache.last_use = core->last_uses.at;
  core->last_uses.at[ANNOT_IDLE_LINE] = 1;

  /* Copies that can stay in registers.  */
  const uint32_t *events = batch->area->control;
  const struct annot_run *runs = batch->code->runs.at;
  uint64_t *executions = batch->counts->of[ANNOT_COUNT_EXECUTIONS].at;
  uint64_t *mispredicts = batch->counts->of[ANNOT_COUNT_MISPREDICTS].at;
  struct annot_predictor *predictor = core->predictor;
  struct annot_code_cache cache = core->code_cache;
  uint32_t history = predictor->history, history_mask = predictor->history_mask;
  bool ok = true;

  size_t end = annot_control_index (batch->to.control);
  for (size_t i = annot_control_index (batch->from.control); i < end; i++)
    {
      uint32_t id = events[i];
      const struct annot_run *run = &runs[id];
      struct annot_outcome outcome = run->outcome;
      executions[id]++;

      uint8_t *state
          = annot_state_of (predictor, outcome, history & history_mask);
      if (__builtin_expect (*state != outcome.settled, 0))
        {
          if (outcome.settled <= ANNOT_MAX_COUNTER)
            mispredicts[id] += annot_train_counter (state, outcome.settled);
          else
            ok &= predict (batch, i);
        }
      history = annot_history_after (history, outcome);

      if (!annot_code_cache_hit_both (&cache, run->lines))
        {
          core->code_cache.clock = cache.clock;
          ok &= fetch_run (batch, i);
          cache.clock = core->code_cache.clock;
        }
    }

  core->code_cache.clock = cache.clock;
  /* Under filter=no, the long way has kept the history.  */
  if (batch->options->filter)
    predictor->history = history;
  return ok;
}
