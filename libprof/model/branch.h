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
  bool taken;
  bool is_indirect;  /* Then it is taken, and likely.  */
  bool likely_taken; /* In the compiler's opinion.  */
};

#endif
