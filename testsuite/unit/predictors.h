/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Predictors for tests.  */
#ifndef ANNOT_UNIT_PREDICTORS_H
#define ANNOT_UNIT_PREDICTORS_H

#include "machine/options.h"
#include "model/predictor.h"
#include "profiles.h"

/* One that has seen nothing, for the machine that TEXT describes.  It lives in
   the tests' arena.  */
static inline struct annot_predictor *
new_predictor (const char *text)
{
  struct annot_machine machine;
  struct annot_error error;
  CU_ASSERT_FATAL (annot_machine_parse (&machine, text, &error));
  size_t bytes = annot_predictor_bytes (&machine);
  struct annot_predictor *predictor
      = memset (annot_arena_alloc (&test_arena, 1, bytes), 0, bytes);
  annot_predictor_start (predictor, &machine);
  return predictor;
}

/* Whether PREDICTOR mispredicts BRANCH.  */
static inline bool
misses_at_once (struct annot_predictor *predictor, struct annot_branch branch)
{
  uint16_t missed[2];
  struct annot_score score = { missed };
  branch.id = 1;
  annot_predict (predictor, &branch, &score);
  annot_complete_score (predictor, &score);
  return score.end > missed;
}

/* Likewise for the branch at ADDRESS.  */

static inline bool
misses_branch (struct annot_predictor *predictor, uint32_t address, bool taken)
{
  return misses_at_once (
      predictor, (struct annot_branch){ .address = address, .taken = taken });
}

static inline bool
misses_jump (struct annot_predictor *predictor, uint32_t address,
             uint64_t target)
{
  return misses_at_once (predictor,
                         (struct annot_branch){ .target = target,
                                                .address = address,
                                                .taken = true,
                                                .is_indirect = true,
                                                .likely_taken = true });
}

#endif
