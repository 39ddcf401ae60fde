/* SPDX-License-Identifier: MIT */
/* What a thread has counted, by the ids of code.h.  */
#ifndef ANNOT_COUNTS_H
#define ANNOT_COUNTS_H

#include "code.h"

struct annot_run_counts
{
  uint64_t executions, mispredicts;
};

/* Of an access, or of fetching an instruction.  */
struct annot_misses
{
  uint64_t first_level, last_level;
};

struct annot_access_counts
{
  uint64_t events; /* Its executions only if it is never filtered.  */
  struct annot_misses misses;
};

/* How often an indirect call went to one place.  */
struct annot_target_count
{
  uint64_t target;
  uint64_t calls;
  uint32_t run; /* Zero in an empty slot.  */
};

/* All zeros is empty.  The arrays count nothing in their COUNT but TARGETS,
   which is a hash table.  */
struct annot_counts
{
  ANNOT_ARRAY (struct annot_run_counts) runs;
  ANNOT_ARRAY (struct annot_access_counts) accesses;
  ANNOT_ARRAY (struct annot_misses) instructions;
  ANNOT_ARRAY (struct annot_target_count) targets;
};

/* Those that return bool return false if memory runs out.  */

/* Make room for every id of CODE.  */
bool annot_counts_reserve (struct annot_counts *counts,
                           const struct annot_code *code);

bool annot_counts_add_target (struct annot_counts *counts,
                              struct annot_target_count more);

/* Add FROM to INTO, and clear it.  Both have room for CODE.  */
bool annot_counts_move (struct annot_counts *into, struct annot_counts *from,
                        const struct annot_code *code);

void annot_counts_clear (struct annot_counts *counts);

#endif
