/* SPDX-License-Identifier: MIT */
/* A hashed perceptron, for the direction of conditional branches.

   Each table is indexed by the branch and by the outcomes of the last so many
   branches, and the sign of the sum of their weights is the prediction.  It is
   not any processor's design.  It is the cheapest that we know whose verdicts
   agree with a recent one's: it learns patterns thousands of branches long,
   and branches that follow from others.

   It takes branches in groups, and so learns a little late, as hardware does.
   Where the weights are sure from before the group, that prediction stands.
   Only the branches that they are unsure of, or wrong about, are then looked at
   again and learnt one by one.  Neither step has a test for the host to guess.

   Zeroed memory is a perceptron that has seen nothing.  */
#ifndef ANNOT_PERCEPTRON_H
#define ANNOT_PERCEPTRON_H

#include "model/branch.h"

enum
{
  ANNOT_WEIGHT_TABLES = 5,
  ANNOT_WEIGHT_INDEX_BITS = 15,
  ANNOT_GROUP_BRANCHES = 64
};

#define ANNOT_HASH_FACTOR UINT64_C (0x9e3779b97f4a7c15)

struct annot_question
{
  uint64_t history; /* The latest outcome is the lowest bit.  */
  uint16_t salt;
  int16_t sign; /* 1 if it was taken, or else -1.  */
  uint32_t id;  /* Zero if the verdict is not wanted.  */
};

struct annot_perceptron
{
  struct annot_question group[ANNOT_GROUP_BRANCHES];
  uint32_t questions;
  int8_t weights[ANNOT_WEIGHT_TABLES][1 << ANNOT_WEIGHT_INDEX_BITS];
};

/* What stands for the branch at ADDRESS.  */
static inline uint32_t
annot_perceptron_salt (uint32_t address)
{
  return address * (uint32_t)(ANNOT_HASH_FACTOR >> 32)
         >> (32 - ANNOT_WEIGHT_INDEX_BITS);
}

/* Add to SCORE the mispredictions in the group so far, and start the next if it
   is full.  When this is called has no effect on any verdict.  */
void annot_perceptron_answer (struct annot_perceptron *perceptron,
                              struct annot_score *score);

#endif
