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
  uint16_t id; /* The caller's name for this execution; not zero.  */
  bool taken;
  bool is_indirect;  /* Then it is taken, and likely.  */
  bool likely_taken; /* In the compiler's opinion.  */
};

/* The end of a list of the ids of the branches that were mispredicted, in no
   order.  It has room for one more than have been predicted.  */
struct annot_score
{
  uint16_t *end;
};

static inline void
annot_add_to_score (struct annot_score *score, uint16_t id, bool missed)
{
  *score->end = id;
  score->end += missed;
}

#endif
