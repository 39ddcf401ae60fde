/* SPDX-License-Identifier: MIT */
/* What follows from a function's tables about one of its runs.  */
#ifndef ANNOT_MODULES_RUNS_H
#define ANNOT_MODULES_RUNS_H

#include "model/call-stack.h"
#include "modules/function-tables.h"

/* Where a block's instructions are.  */
struct annot_block_extent
{
  uint64_t address;
  uint64_t last_address; /* Of its last instruction.  */
  uint64_t end;
  uint32_t first_instruction;
  uint32_t instructions; /* Those that have any bytes.  */
};

/* EXTENTS are those of the blocks of F, which has its ids.  */

/* The instructions that saving/tally.c counts for one execution of RUN.  With
   COUNTS_ROUNDS, a string instruction counts each time that it repeats.  */
uint32_t annot_run_instructions (const struct annot_function *f,
                                 const struct annot_block_extent *extents,
                                 const struct annot_run_entry *run,
                                 bool counts_rounds);

struct annot_run_role annot_role_of (const struct annot_function *f,
                                     const struct annot_block_extent *extents,
                                     const struct annot_run_entry *run);

#endif
