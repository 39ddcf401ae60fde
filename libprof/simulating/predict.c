/* SPDX-License-Identifier: MIT */
/* Predicting the branches of the control stream.

   A branch that was hard to predict in the program would be as hard here, so
   these loops avoid branching on the events.  They take 64 events at a time:
   one loop does what all need, and sets a bit for each event that needs
   more.  */

#include <sys/param.h>

#include "simulating/batch.h"

#define NOINLINE __attribute__ ((noinline))

enum
{
  STRETCH_EVENTS = 64
};

/* These list control positions.  An event's is its index plus one.  */
struct scores
{
  struct annot_score branches, predicates;
};

/* Predict the event at INDEX, for which the loops have no fast path.  */
static NOINLINE void
predict_apart (const struct annot_batch *batch, size_t index,
               struct scores *scores)
{
  struct annot_core *core = batch->core;
  uint32_t id = batch->control[index];
  const struct annot_run_details *run = &batch->code->details.at[id];
  if (run->has_outcome)
    return annot_predict_outcome (core->predicate_predictor, &run->outcome,
                                  index + 1, &scores->predicates);

  struct annot_branch branch = run->branch;
  branch.id = index + 1;
  if (run->is_predicate)
    return annot_predict (core->predicate_predictor, &branch,
                          &scores->predicates);
  if (branch.is_indirect)
    branch.target = batch->targets[index];
  if (run->is_predicted)
    annot_predict (core->predictor, &branch, &scores->branches);
  union annot_bag_key key = { .share = { .id = id, .of = branch.target } };
  if (run->is_call
      && !annot_bag_add (&batch->counts->bags[ANNOT_BAG_TARGETS], key, 1))
    core->has_failed = true;
}

/* For Cachegrind's predictor, and those that have no fast path at all.  */
static NOINLINE void
predict_by_counters (const struct annot_batch *batch, size_t first, size_t end,
                     struct scores *scores)
{
  /* Copies that can stay in registers.  */
  const uint32_t *events = batch->control;
  const struct annot_outcome *outcomes = batch->code->outcomes.at;
  struct annot_score score = scores->branches;
  struct annot_predictor *predictor = batch->core->predictor;
  uint64_t history = predictor->history;

  uint64_t apart = 0, bit = 1;
#pragma GCC unroll 2
  for (size_t position = first; position < end; bit *= 2)
    {
      const struct annot_outcome *outcome = &outcomes[events[position++]];
      apart |= bit & outcome->apart;
      uint8_t *counter = annot_choose_counter (predictor, &history, outcome);
      annot_add_to_score (&score, position, annot_advance (counter, outcome));
    }
  predictor->history = history;
  scores->branches = score;

  for (; apart; apart &= apart - 1)
    predict_apart (batch, first + __builtin_ctzll (apart), scores);
}

/* A bit for each of the COUNT EVENTS that does not go on with a long streak, as
   those now stand.  */
static NOINLINE uint64_t
find_unsettled (const struct annot_batch *batch, const uint32_t *events,
                size_t count)
{
  const struct annot_outcome *outcomes = batch->code->outcomes.at;
  const uint8_t *streaks = batch->core->predictor->states;
  uint64_t unsettled = 0;
#pragma GCC unroll 8
  while (count--)
    {
      const struct annot_outcome *outcome = &outcomes[events[count]];
      unsettled = unsettled * 2 + (streaks[outcome->row] != outcome->settled);
    }
  return unsettled;
}

/* For the modern predictor.  */
static void
predict_by_streaks (const struct annot_batch *batch, size_t first, size_t end,
                    struct scores *scores)
{
  const uint32_t *events = batch->control + first;
  const struct annot_outcome *outcomes = batch->code->outcomes.at;
  struct annot_predictor *predictor = batch->core->predictor;
  uint64_t history = predictor->history;
  for (uint64_t left = find_unsettled (batch, events, end - first); left;
       left &= left - 1)
    {
      size_t at = __builtin_ctzll (left), id = events[at];
      if (__builtin_expect (outcomes[id].apart, 0))
        {
          predictor->history = history;
          predict_apart (batch, first + at, scores);
          history = predictor->history;
        }
      else if (annot_predict_by_streak (predictor, &history, &outcomes[id],
                                        first + at + 1, &scores->branches))
        /* Later outcomes that seemed to go on with that streak do not.  */
        left |= find_unsettled (batch, events, end - first) & -left;
    }
  predictor->history = history;
}

/* Count the mispredictions whose positions are from FIRST up to END.  */
static void
count_by_run (const struct annot_batch *batch, const uint16_t *first,
              const uint16_t *end)
{
  uint64_t *counts = batch->counts->of[ANNOT_COUNT_MISPREDICTS].at;
  const uint32_t *events = batch->control;
  for (; first < end; first++)
    counts[events[*first - 1]]++;
}

bool
annot_predict_runs (const struct annot_batch *batch)
{
  struct annot_core *core = batch->core;
  annot_positions *branches = &batch->misses->mispredicts;
  annot_positions *predicates = &core->predicate_mispredicts;
  size_t most = MAX (batch->end - batch->first, ANNOT_CONTROL_EVENTS) + 1;
  if (!ANNOT_RESERVE (*branches, most) || !ANNOT_RESERVE (*predicates, most))
    return false;

  struct scores scores = { { branches->at }, { predicates->at } };
  for (size_t first = batch->first, end; first < batch->end; first = end)
    {
      end = MIN (first + STRETCH_EVENTS, batch->end);
      if (batch->options->machine.predictor.model == ANNOT_PREDICTOR_MODERN)
        predict_by_streaks (batch, first, end, &scores);
      else
        predict_by_counters (batch, first, end, &scores);
    }
  annot_complete_score (core->predictor, &scores.branches);
  annot_complete_score (core->predicate_predictor, &scores.predicates);

  branches->count = scores.branches.end - branches->at;
  count_by_run (batch, branches->at, scores.branches.end);
  count_by_run (batch, predicates->at, scores.predicates.end);
  return !core->has_failed;
}
