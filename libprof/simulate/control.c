/* SPDX-License-Identifier: MIT */
/* The control stream: counting runs, predicting branches and fetching code.

   These are libprof's hottest loops.  Each does what most events need, and
   leaves the rest to a second look.  */

#include "simulate/batch.h"

#define ALWAYS_INLINE inline __attribute__ ((always_inline))

/* Fetch the run of the event at INDEX, one instruction at a time.  */
static __attribute__ ((noinline)) bool
fetch_run (const struct annot_batch *batch, const struct annot_run_details *run,
           size_t index)
{
  struct annot_core *core = batch->core;
  core->code_cache.clock = annot_code_cache_time (core->events_before + index);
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
              &core->code_cache, fetch->first_line + n,
              (fetch->address >> core->icache.line_shift) + n);
      if (!missed)
        continue;
      if (!ANNOT_RESERVE (core->fetches, core->fetches.count + 1))
        return false;
      core->fetches.at[core->fetches.count++]
          = (struct annot_request){ fetch->address, fetch->id, index + 1,
                                    fetch->bytes };
    }
  return true;
}

/* Predict the branch or predicate of the event at INDEX, the long way.  */
static __attribute__ ((noinline)) bool
predict (const struct annot_batch *batch, const struct annot_run_details *run,
         size_t index)
{
  uint32_t id = batch->area->control[index];
  struct annot_branch branch = run->branch;
  if (branch.is_indirect)
    branch.target = batch->area->targets[index];

  struct annot_core *core = batch->core;
  bool missed = run->is_predicted
                && annot_predict (run->is_predicate ? core->predicate_predictor
                                                    : core->predictor,
                                  &branch);
  batch->counts->of[ANNOT_COUNT_MISPREDICTS].at[id] += missed;
  core->mispredicts += missed & !run->is_predicate;
  return !run->is_call
         || annot_bag_add (
             &batch->counts->bags[ANNOT_BAG_TARGETS],
             (union annot_bag_key){ .call = { id, branch.target } }, 1);
}

/* Use the lines of RUN at TIME and return true, if they are all present.  */
static inline bool
fetches_hit (const struct annot_batch *batch,
             const struct annot_run_details *run, uint64_t time)
{
  uint64_t *last_use = batch->core->code_cache.last_use;
  const struct annot_fetch *fetch = batch->code->fetches.at + run->first_fetch;
  for (const struct annot_fetch *end = fetch + run->fetches; fetch < end;
       fetch++)
    {
      uint32_t first = fetch->first_line, last = first + fetch->lines - 1;
      if (fetch->lines > 2 || !last_use[first] || !last_use[last])
        return false;
      last_use[first] = ++time;
      last_use[last] = ++time;
    }
  return true;
}

/* Do what the loop could not for the event at INDEX, whose time is TIME.  */
static ALWAYS_INLINE void
look_again (const struct annot_batch *batch, size_t index, uint64_t time,
            enum annot_predictor_model model)
{
  uint32_t id = batch->area->control[index];
  const struct annot_run_details *run = &batch->code->details.at[id];
  struct annot_predictor *other = batch->core->predicate_predictor;
  if (run->has_outcome)
    batch->counts->of[ANNOT_COUNT_MISPREDICTS].at[id]
        += model == ANNOT_PREDICTOR_CACHEGRIND
               ? annot_predict_by_counter (other, &other->history,
                                           &run->outcome)
               : !annot_is_settled (other, &run->outcome)
                     && annot_predict_unsettled (other, &run->outcome);
  else if (((run->is_predicted || run->is_call) && !predict (batch, run, index))
           || (!fetches_hit (batch, run, time)
               && !fetch_run (batch, run, index)))
    batch->core->has_failed = true;
}

/* Go through the events, with the short way of the predictor MODEL.  */
static ALWAYS_INLINE void
simulate (const struct annot_batch *batch, enum annot_predictor_model model)
{
  /* Copies that can stay in registers.  */
  const uint32_t *events = batch->area->control;
  const struct annot_run *runs = batch->code->runs.at;
  uint64_t *executions = batch->counts->of[ANNOT_COUNT_EXECUTIONS].at;
  uint64_t *mispredicts = batch->counts->of[ANNOT_COUNT_MISPREDICTS].at;
  struct annot_core *core = batch->core;
  struct annot_predictor *predictor = core->predictor;
  uint64_t *last_use = core->code_cache.last_use;
  uint32_t history = predictor->history;
  uint64_t all_missed = 0;

  size_t first = annot_control_index (batch->from.control);
  size_t end = annot_control_index (batch->to.control);
  core->events_before -= first;
  uint64_t time = annot_code_cache_time (core->events_before + first);
  for (const uint32_t *event = events + first; event < events + end;
       event++, time += annot_code_cache_time (1))
    {
      size_t id = *event;
      const struct annot_run *run = &runs[id];
      executions[id]++;
      if (model == ANNOT_PREDICTOR_CACHEGRIND
          || !annot_is_settled (predictor, &run->outcome))
        {
          uint64_t missed
              = model == ANNOT_PREDICTOR_CACHEGRIND
                    ? annot_predict_by_counter (predictor, &history,
                                                &run->outcome)
                    : annot_predict_unsettled (predictor, &run->outcome);
          mispredicts[id] += missed;
          all_missed += missed;
        }

      if (__builtin_expect (!annot_code_cache_hit (last_use, run->lines, time),
                            0))
        look_again (batch, event - events, time, model);
    }
  core->mispredicts += all_missed;
  core->events_before += end > first ? end : first;
  /* Under filter=no, the second look has kept the history.  */
  if (batch->options->filter)
    predictor->history = history;
}

static __attribute__ ((noinline)) void
simulate_with_counters (const struct annot_batch *batch)
{
  simulate (batch, ANNOT_PREDICTOR_CACHEGRIND);
}

static __attribute__ ((noinline)) void
simulate_with_streaks (const struct annot_batch *batch)
{
  simulate (batch, ANNOT_PREDICTOR_MODERN);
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

  if (batch->options->machine.predictor.model == ANNOT_PREDICTOR_CACHEGRIND)
    simulate_with_counters (batch);
  else
    simulate_with_streaks (batch);
  return !core->has_failed;
}
