/* SPDX-License-Identifier: MIT */
/* A branch predictor of any model.  Direct jumps, calls and returns are not
   shown to it, and count as rightly predicted.

   "cachegrind" predicts a conditional branch by a two-bit counter, chosen by
   the low seven bits of its address and the outcomes of the last seven.  An
   indirect branch goes where the last one went whose address had the same low
   nine bits.

   "modern" takes a branch that has gone one way many times in a row to go
   that way again, and leaves it out of the history.  The others go to the
   perceptron, and indirect branches to the predictor of targets.

   btb.h has the rest.

   Most outcomes teach a predictor nothing: the counter is at its end, or the
   streak goes on.  annot_is_settled finds those at the cost of one load.  */
#ifndef ANNOT_PREDICTOR_H
#define ANNOT_PREDICTOR_H

#include <stddef.h>

#include "model/btb.h"
#include "model/perceptron.h"
#include "model/targets.h"

enum
{
  ANNOT_HISTORIES = 1 << 7,
  ANNOT_LAST_TARGETS = 1 << 9,
  /* The last row of states is for what is not a branch, and stays zero.  */
  ANNOT_IDLE_ROW = (1 << 16) - ANNOT_HISTORIES,
  ANNOT_MAX_COUNTER = 3
};

struct annot_predictor
{
  uint8_t states[ANNOT_IDLE_ROW + ANNOT_HISTORIES]; /* Counters or streaks.  */
  uint32_t history;      /* The latest outcome is the lowest bit.  */
  uint32_t history_mask; /* The part of it that chooses a state.  */

  uint64_t last_targets[ANNOT_LAST_TARGETS];
  struct annot_perceptron perceptron;
  uint64_t long_history_mask;
  struct annot_target_predictor targets;
  struct annot_btb btb; /* Its design is the predictor's.  */
  struct annot_btb_entry btb_entries[];
};

/* The size of a predictor for MACHINE.  */
size_t annot_predictor_bytes (const struct annot_machine *machine);

/* Make PREDICTOR, which is that many zeros, one that has seen nothing.  */
void annot_predictor_start (struct annot_predictor *predictor,
                            const struct annot_machine *machine);

/* Learn BRANCH and return whether it was mispredicted.  */
bool annot_predict (struct annot_predictor *predictor,
                    const struct annot_branch *branch);

/* The short way, worked out once for all the times that an outcome happens.  */
struct annot_outcome
{
  uint16_t row;    /* Its state is here, or as far on as the history says.  */
  uint8_t settled; /* The state in which it changes nothing.  Odd if taken.  */
  uint8_t history_shift;
};

/* No branch, and one for which there is no short way.  With these, a stream
   of mixed events needs no test for which is which.  */
#define ANNOT_ALWAYS_SETTLED ((struct annot_outcome){ ANNOT_IDLE_ROW, 0, 0 })
#define ANNOT_NEVER_SETTLED ((struct annot_outcome){ ANNOT_IDLE_ROW, 254, 0 })

struct annot_outcome annot_outcome_of (const struct annot_machine *machine,
                                       const struct annot_branch *branch);

/* If OUTCOME is settled, it was rightly predicted and only the history needs
   to change.  */
static inline uint8_t *
annot_state_of (struct annot_predictor *predictor, struct annot_outcome outcome,
                uint32_t masked_history)
{
  return &predictor->states[outcome.row + masked_history];
}

static inline uint32_t
annot_history_after (uint32_t history, struct annot_outcome outcome)
{
  return history << outcome.history_shift | (outcome.settled & 1);
}

/* Move the two-bit COUNTER, which is not there yet, towards SETTLED, and return
   whether it was on the other side.  */
static inline bool
annot_train_counter (uint8_t *counter, uint8_t settled)
{
  uint8_t before = *counter;
  *counter = before + 2 * (settled & 1) - 1;
  return (before ^ settled) >> 1;
}

#endif
