/* SPDX-License-Identifier: MIT */
/* What a thread has counted, by the ids of code.h.  */
#ifndef ANNOT_SIMULATING_COUNTS_H
#define ANNOT_SIMULATING_COUNTS_H

#include "base/bag.h"
#include "modules/code.h"
#include "model/lru-stack.h"
#include "model/stride.h"
#include "simulating/usage.h"

/* Each counter is an array of its own, so that one takes no memory, and no
   room in the host's cache, unless it is used.  */
enum annot_counter
{
  /* For each run.  */
  ANNOT_COUNT_EXECUTIONS,
  ANNOT_COUNT_MISPREDICTS,

  /* For each access and instruction.  */
  ANNOT_COUNT_EVENTS, /* Those that the filter let through, or that a hook
                         recorded.  */
  /* From here to PAGE_WALKS, shares.c also divides the counts among objects. */
  ANNOT_COUNT_L1_MISSES,
  ANNOT_COUNT_L2_MISSES,
  ANNOT_COUNT_LL_MISSES,
  ANNOT_COUNT_TLB_MISSES,
  ANNOT_COUNT_PAGE_WALKS,
  ANNOT_COUNT_COMPULSORY,
  ANNOT_COUNT_CAPACITY,
  ANNOT_COUNT_CONFLICT,
  ANNOT_COUNT_REUSED,
  ANNOT_N_COUNTERS
};

/* The counters of a calling context.  */
enum annot_context_counter
{
  ANNOT_IN_INSTRUCTIONS,
  ANNOT_IN_MISPREDICTS,
  ANNOT_IN_D1_MISSES,
  ANNOT_IN_I1_MISSES,
  ANNOT_IN_L2_MISSES,
  ANNOT_IN_L2_FETCH_MISSES,
  ANNOT_IN_LL_MISSES,
  ANNOT_IN_LL_FETCH_MISSES,
  ANNOT_IN_TLB_MISSES,
  ANNOT_IN_PAGE_WALKS
};

_Static_assert(ANNOT_IN_PAGE_WALKS < ANNOT_CONTEXT_COUNTERS, "a tree's room");

enum annot_bag_id
{
  ANNOT_BAG_PATHS,
  ANNOT_BAG_MISS_PATHS,
  ANNOT_BAG_TIMELINE,
  /* The keys of the rest are shares.  */
  ANNOT_BAG_TARGETS,
  ANNOT_BAG_OBJECTS,
  ANNOT_BAG_TRAVERSALS,
  ANNOT_BAG_BLOCKS,
  ANNOT_N_BAGS
};

/* The counters in ANNOT_BAG_TRAVERSALS.  */
enum
{
  ANNOT_SHARE_TRAVERSALS,
  ANNOT_SHARE_NODES
};

/* Those in ANNOT_BAG_BLOCKS, whose ids are owners.  */
enum
{
  ANNOT_SHARE_BLOCKS,
  ANNOT_SHARE_BYTES
};

/* The caches that a window of a sampling build may be too short to warm.  */
enum annot_slow_cache
{
  ANNOT_SLOW_L2,
  ANNOT_SLOW_LL,
  ANNOT_SLOW_TLB,
  ANNOT_N_SLOW_CACHES
};

struct annot_sampling
{
  uint64_t windows;
  uint64_t skipped_instructions;
  /* Misses from before a window had brought in a cache's worth of lines.  */
  uint64_t doubtful[ANNOT_N_SLOW_CACHES];
};

/* The divisors of one division, or the sizes of one call such as memcpy.  */
struct annot_values
{
  struct annot_vote commonest;
  uint64_t count, powers_of_2, quotients_0, quotients_1;
};

/* All zeros is empty.  The arrays are indexed by id, and their field COUNT is
   unused.  */
struct annot_counts
{
  ANNOT_ARRAY (uint64_t) of[ANNOT_N_COUNTERS];
  ANNOT_ARRAY (struct annot_stride) strides;
  ANNOT_ARRAY (struct annot_values) values;    /* Only as long as is needed.  */
  struct annot_usage used_runs, used_accesses; /* Of all those arrays.  */
  annot_bag bags[ANNOT_N_BAGS];

  /* Accesses, by how many sizes of the miss curve they missed in.  */
  uint64_t by_rank[ANNOT_MAX_LRU_SIZES + 2];

  struct annot_sampling sampling;
};

/* The values that ID has seen, or null if there were none.  */
static inline struct annot_values *
annot_values_of (const struct annot_counts *counts, size_t id)
{
  return id < counts->values.capacity && counts->values.at[id].count
             ? &counts->values.at[id]
             : NULL;
}

/* Those that return bool return false if memory runs out.  */

/* Make room for the ids of CODE's runs, of its accesses and instructions, or of
   both.  */
bool annot_counts_reserve_runs (struct annot_counts *counts,
                                const struct annot_code *code);
bool annot_counts_reserve_accesses (struct annot_counts *counts,
                                    const struct annot_code *code);
bool annot_counts_reserve (struct annot_counts *counts,
                           const struct annot_code *code);

/* Add FROM to INTO, WEIGHT times, and clear it.  Both have room for CODE.  */
bool annot_counts_move (struct annot_counts *into, struct annot_counts *from,
                        const struct annot_code *code, uint64_t weight);

/* About how many instructions COUNTS stands for.  */
uint64_t annot_counts_instructions (const struct annot_counts *counts,
                                    const struct annot_code *code);

/* Zero the counts of FUNCTION, apart from those in bags.  */
void annot_counts_forget (struct annot_counts *counts,
                          const struct annot_function *function);

void annot_counts_empty_bags (struct annot_counts *counts);

void annot_counts_clear (struct annot_counts *counts);

#endif
