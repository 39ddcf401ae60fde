/* SPDX-License-Identifier: MIT */
/* One execution of a branch, as every predictor sees it.  */
#ifndef ANNOT_BRANCH_H
#define ANNOT_BRANCH_H

#include <stdbool.h>
#include <stdint.h>

struct annot_branch
{
  uint64_t target; /* Matters only if it is taken.  */
  uint32_t address;
  uint32_t id; /* Not zero.  */
  bool taken;
  bool is_indirect;  /* Then it is taken, and likely.  */
  bool likely_taken; /* In the compiler's opinion.  */
};

/* Mispredictions.  BY_ID has room for every branch's.  */
struct annot_score
{
  uint64_t *by_id;
  uint64_t total;
};

static inline void
annot_add_to_score (struct annot_score *score, uint32_t id, bool missed)
{
  score->by_id[id] += missed;
  score->total += missed;
}

#endif
