/* SPDX-License-Identifier: MIT */
/* A hashed perceptron.  */

#include "model/perceptron.h"

#include <stddef.h>

#define FOR_EACH_TABLE(table)                                                  \
  _Pragma ("GCC unroll 8") for (int table = 0; table < ANNOT_WEIGHT_TABLES;    \
                                table++)

enum
{
  /* It trains until it is right by this much, which keeps the weights small. */
  MARGIN = 8
};

static inline int8_t *
weight_of (struct annot_perceptron *perceptron, int table,
           struct annot_question question)
{
  /* Shorter ones learn a branch that a Zen 3 core cannot: see "buried" in the
     benchmarks' table "predictor".  */
  static const unsigned lengths[ANNOT_WEIGHT_TABLES] = { 0, 8, 20, 40, 64 };
  unsigned length = lengths[table];
  unsigned bits
      = length < ANNOT_WEIGHT_INDEX_BITS ? length : ANNOT_WEIGHT_INDEX_BITS;
  /* The low bits of a product depend only on the low bits of its factors, so
     one serves every length.  */
  size_t seen = question.history * ANNOT_HASH_FACTOR >> (length - bits)
                & ((1U << bits) - 1);
  return &perceptron->weights[table][seen ^ question.salt];
}

static inline int
sum_of (struct annot_perceptron *perceptron, struct annot_question question)
{
  int sum = 0;
  FOR_EACH_TABLE (table)
  sum += *weight_of (perceptron, table, question);
  return sum;
}

static inline void
train (struct annot_perceptron *perceptron, struct annot_question question,
       int step)
{
  FOR_EACH_TABLE (table)
  *weight_of (perceptron, table, question) += step;
}

void
annot_perceptron_answer (struct annot_perceptron *perceptron,
                         struct annot_score *score)
{
  struct annot_question *group = perceptron->group;
  /* By how much each is right, with the weights as they stand.  */
  int leads[ANNOT_GROUP_BRANCHES];
  uint64_t doubtful = 0;
#pragma GCC unroll 2
  for (size_t i = perceptron->questions; i--;)
    {
      leads[i] = sum_of (perceptron, group[i]) * group[i].sign;
      doubtful = doubtful * 2 + (leads[i] <= MARGIN);
    }

  int steps[ANNOT_GROUP_BRANCHES];
  struct annot_score own_score = *score;
  for (uint64_t left = doubtful; left; left &= left - 1)
    {
      size_t i = __builtin_ctzll (left);
      struct annot_question question = group[i];
      int sum = sum_of (perceptron, question);
      steps[i] = question.sign & -(sum * question.sign <= MARGIN);
      train (perceptron, question, steps[i]);
      bool missed = ((leads[i] < -MARGIN) | ((sum > 0) != (question.sign > 0)))
                    & (question.id != 0);
      annot_add_to_score (&own_score, question.id, missed);
    }
  *score = own_score;

  if (perceptron->questions == ANNOT_GROUP_BRANCHES)
    perceptron->questions = 0;
  else
    /* The rest of the group must find the weights as they were.  */
    for (; doubtful; doubtful &= doubtful - 1)
      {
        size_t i = __builtin_ctzll (doubtful);
        train (perceptron, group[i], -steps[i]);
        group[i].id = 0;
      }
}
