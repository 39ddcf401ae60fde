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

   btb.h has the rest.  */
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
  ANNOT_IDLE_ROW = (1 << 16) - ANNOT_HISTORIES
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

/* The short ways.  Each takes an outcome, which is worked out once for all the
   times that it happens.  Its fields are words that suit an instruction's
   operands.  */
struct annot_outcome
{
  uint32_t row; /* Its streak, or the first of its counters.  */
  uint32_t address;
  /* For counters, the next history is this times FACTOR, plus MARK.  For
     streaks, MARK is the state in which the outcome changes nothing.  */
  uint32_t factor, mark;
};

/* What no short way takes any notice of.  With it, a stream of mixed events
   needs no test for which are branches.  */
#define ANNOT_NO_OUTCOME ((struct annot_outcome){ ANNOT_IDLE_ROW, 0, 1, 0 })

/* Put in OUTCOME the short form of BRANCH and return true, if it has one.  */
bool annot_outcome_of (const struct annot_machine *machine,
                       const struct annot_branch *branch,
                       struct annot_outcome *outcome);

/* Learn OUTCOME and return whether it was mispredicted, with no branch: on
   the host, whether a counter moves is as hard to predict as the branch itself.
   HISTORY stands in for the predictor's own, so that it can be a register.  */
static inline uint64_t
annot_predict_by_counter (struct annot_predictor *predictor, uint32_t *history,
                          const struct annot_outcome *outcome)
{
  /* A state is a counter, plus 4 if it has just been wrong.  */
  static const uint8_t next[] = { 0, 1 + 4, 0, 2 + 4, 1 + 4, 3, 2 + 4, 3,
                                  0, 1 + 4, 0, 2 + 4, 1 + 4, 3, 2 + 4, 3 };
  uint8_t *state
      = &predictor->states[outcome->row + (*history & predictor->history_mask)];
  uint64_t after = next[*state * 2 + outcome->mark];
  *history = *history * outcome->factor + outcome->mark;
  *state = after;
  return after >> 2;
}

/* Whether OUTCOME goes on with a long streak, and so is rightly predicted.  */
static inline bool
annot_is_settled (const struct annot_predictor *predictor,
                  const struct annot_outcome *outcome)
{
  return predictor->states[outcome->row] == outcome->mark;
}

/* Learn an OUTCOME that does not, and return whether it was mispredicted.  */
static inline bool
annot_predict_unsettled (struct annot_predictor *predictor,
                         const struct annot_outcome *outcome)
{
  uint8_t *streak = &predictor->states[outcome->row];
  unsigned before = *streak, taken = outcome->mark & 1;
  bool was_settled = (before ^ outcome->mark) == 1;
  *streak = ((before ^ taken) & 1 ? taken : before) + 2;
  return was_settled
         | annot_perceptron_predict (&predictor->perceptron, outcome->address,
                                     taken, predictor->long_history_mask);
}

#endif
