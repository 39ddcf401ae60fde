/* SPDX-License-Identifier: MIT */
/* The branch predictors of machine=cachegrind.

   A conditional branch is predicted by a two-bit counter, chosen by the low
   seven bits of its address and the outcomes of the last seven conditional
   branches.  An indirect branch is predicted to go where the last one went
   whose address had the same low nine bits.  Direct jumps, calls and returns
   are always predicted rightly.

   Real processors do far better on long patterns.  Zeroed memory is a
   predictor that has seen nothing.  */
#ifndef ANNOT_PREDICTOR_H
#define ANNOT_PREDICTOR_H

#include <stdbool.h>
#include <stdint.h>

enum
{
  ANNOT_HISTORIES = 1 << 7,
  ANNOT_COUNTER_ROWS = 1 << 7,
  ANNOT_TARGET_SLOTS = 1 << 9
};

struct annot_predictor
{
  /* Taken at 2 or more.  The last row is for what is not a branch.  */
  uint8_t counters[(ANNOT_COUNTER_ROWS + 1) * ANNOT_HISTORIES];
  uint64_t targets[ANNOT_TARGET_SLOTS];
  uint32_t history; /* The latest outcome is the lowest bit.  */
};

/* An outcome of a conditional branch, worked out once for all the times that
   it happens.  */
struct annot_outcome
{
  uint16_t row; /* The index of its first counter.  */
  uint8_t taken;
  uint8_t history_shift;
};

static inline struct annot_outcome
annot_outcome_of (uint64_t address, bool taken)
{
  return (struct annot_outcome){ address % ANNOT_COUNTER_ROWS * ANNOT_HISTORIES,
                                 taken, 1 };
}

/* An outcome that is always predicted and teaches nothing.  With it, a stream
   of mixed events needs no test for which are branches.  */
static inline struct annot_outcome
annot_no_outcome (void)
{
  return (struct annot_outcome){ ANNOT_COUNTER_ROWS * ANNOT_HISTORIES, 0, 0 };
}

/* Learn OUTCOME and return whether it was mispredicted.  HISTORY stands in
   for the predictor's own, so that a loop can keep it in a register.  */
static inline bool
annot_predict (struct annot_predictor *predictor, uint32_t *history,
               struct annot_outcome outcome)
{
  static const uint8_t after[2][4] = { { 0, 0, 1, 2 }, { 1, 2, 3, 3 } };
  uint8_t *counter
      = &predictor->counters[outcome.row + *history % ANNOT_HISTORIES];
  unsigned before = *counter;
  *counter = after[outcome.taken][before];
  *history = *history << outcome.history_shift | outcome.taken;
  return (before >> 1) ^ outcome.taken;
}

/* Learn that the indirect branch at ADDRESS went to TARGET, and return whether
   that was mispredicted.  */
static inline bool
annot_predict_target (struct annot_predictor *predictor, uint64_t address,
                      uint64_t target)
{
  uint64_t *last = &predictor->targets[address % ANNOT_TARGET_SLOTS];
  bool missed = *last != target;
  *last = target;
  return missed;
}

#endif
