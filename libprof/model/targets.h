/* SPDX-License-Identifier: MIT */
/* A predictor for the targets of indirect branches, by the path that led to
   them.  An interpreter's dispatch is then predictable while the program that
   it interprets goes round a loop, as it is on a recent processor.

   The longest path that has been seen before decides.  Zeroed memory is a
   predictor that has seen nothing.  */
#ifndef ANNOT_TARGETS_H
#define ANNOT_TARGETS_H

#include <stdbool.h>
#include <stdint.h>

enum
{
  ANNOT_PATH_TABLES = 3,
  ANNOT_PATH_INDEX_BITS = 11
};

struct annot_path_entry
{
  uint32_t tag;
  uint32_t target; /* Its low half.  */
};

struct annot_target_predictor
{
  struct annot_path_entry tables[ANNOT_PATH_TABLES][1 << ANNOT_PATH_INDEX_BITS];
  uint64_t path; /* Eight bits for each of the last targets.  */
};

/* Learn that the branch at ADDRESS went to TARGET after the outcomes HISTORY
   of conditional branches, and return whether that was mispredicted.  */
bool annot_predict_target (struct annot_target_predictor *predictor,
                           uint32_t address, uint64_t target, uint64_t history);

#endif
