/* SPDX-License-Identifier: MIT */
/* A hashed perceptron, for the direction of conditional branches.

   Each table is indexed by the branch and by the outcomes of the last so many
   branches, and the sign of the sum of their weights is the prediction.  It is
   not any processor's design.  It is the cheapest that we know whose verdicts
   agree with a recent one's: it learns patterns thousands of branches long,
   and branches that follow from others.

   Zeroed memory is a perceptron that has seen nothing.  */
#ifndef ANNOT_PERCEPTRON_H
#define ANNOT_PERCEPTRON_H

#include <stdbool.h>
#include <stdint.h>

enum
{
  ANNOT_WEIGHT_TABLES = 5,
  ANNOT_WEIGHT_INDEX_BITS = 15
};

struct annot_perceptron
{
  int8_t weights[ANNOT_WEIGHT_TABLES][1 << ANNOT_WEIGHT_INDEX_BITS];
  uint64_t history; /* The latest outcome is the lowest bit.  */
};

/* Learn that the branch SITE was TAKEN or not, and return whether that was
   mispredicted.  Only the history in HISTORY_MASK is looked at.  */
static inline bool
annot_perceptron_predict (struct annot_perceptron *perceptron, uint32_t site,
                          bool taken, uint64_t history_mask)
{
  /* Shorter ones learn a branch that a Zen 3 core cannot: see "buried" in the
     benchmarks' table "predictor".  */
  static const unsigned lengths[ANNOT_WEIGHT_TABLES] = { 0, 8, 20, 40, 64 };
  /* It trains until it is right by this much.  */
  const int margin = 8;
  const int max_weight = 31;
  const uint64_t factor = UINT64_C (0x9e3779b97f4a7c15);

  /* The low bits of a product depend only on the low bits of its factors, so
     one serves every length.  */
  uint64_t history = perceptron->history & history_mask;
  uint64_t hash = history * factor;
  uint32_t salt
      = site * (uint32_t)(factor >> 32) >> (32 - ANNOT_WEIGHT_INDEX_BITS);
  int8_t *weights[ANNOT_WEIGHT_TABLES];
  int sum = 0;
#pragma GCC unroll 8
  for (int table = 0; table < ANNOT_WEIGHT_TABLES; table++)
    {
      unsigned length = lengths[table];
      unsigned bits
          = length < ANNOT_WEIGHT_INDEX_BITS ? length : ANNOT_WEIGHT_INDEX_BITS;
      uint64_t seen = hash >> (length - bits) & ((1U << bits) - 1);
      weights[table] = &perceptron->weights[table][seen ^ salt];
      sum += *weights[table];
    }
  perceptron->history = history << 1 | taken;

  int step = 2 * taken - 1;
  if (sum * step <= margin)
#pragma GCC unroll 8
    for (int table = 0; table < ANNOT_WEIGHT_TABLES; table++)
      *weights[table] += *weights[table] * step < max_weight ? step : 0;
  return (sum > 0) != taken;
}

#endif
