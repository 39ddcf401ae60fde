/* SPDX-License-Identifier: MIT */
/* The state of the modelled machine: a core for each thread, with its own
   caches and predictors, and a last level that all threads use.  */
#ifndef ANNOT_SIMULATING_CORE_H
#define ANNOT_SIMULATING_CORE_H

#include <pthread.h>
#include <stdatomic.h>

#include "simulating/counts.h"
#include "data/objects.h"
#include "model/cache.h"
#include "model/lru-stack.h"
#include "model/prefetcher.h"
#include "model/trees/traversals.h"

typedef ANNOT_ARRAY (struct annot_request) annot_requests;
typedef ANNOT_ARRAY (uint16_t) annot_positions;

/* What the control stage leaves for the outer one.  */
struct annot_control_misses
{
  annot_requests fetches; /* Those that missed I1.  */
  annot_positions mispredicts;
};

/* The misses of one access in one object.  See shares.c.  */
struct annot_share
{
  annot_owner owner;
  uint32_t access;
};

#define ANNOT_RECENT_SHARES 256

/* A cache that the machine lacks has no storage.  */
struct annot_core
{
  struct annot_arena arena; /* Holds the caches and the predictors.  */

  /* Under filter=no, ICACHE does the work of CODE_CACHE.  */
  struct annot_code_cache code_cache;
  ANNOT_ARRAY (bool) presences;
  ANNOT_ARRAY (uint64_t) last_uses;
  uint64_t code_time;
  struct annot_cache icache, dcache, l2;
  struct annot_cache tlbs[ANNOT_N_TLBS];
  struct annot_prefetcher prefetcher;

  /* The second sees only predicates, as if they were branches.  */
  struct annot_predictor *predictor, *predicate_predictor;

  /* For classifying misses and for the miss curve.  */
  struct annot_lru_stack stack;

  union annot_bag_key path; /* The last few taken branches.  */

  /* For notes.c.  The model is made at the first node tag.  */
  struct annot_tree_model *trees;
  uint64_t noted[ANNOT_NOTE_BLOCK];

  /* How many lines of each slow cache may date from before the last gap.  */
  uint64_t stale_lines[ANNOT_N_SLOW_CACHES];

  /* Working space for a batch.  */
  ANNOT_ARRAY (struct annot_share) shares;
  uint32_t recent_shares[ANNOT_RECENT_SHARES]; /* By a hash.  */
  struct annot_control_misses control_misses;
  annot_positions predicate_mispredicts;
  annot_requests data, merged;

  /* For contexts.c: the context at each position that is counted, and how many
     times an event there counts.  */
  ANNOT_ARRAY (uint32_t) positions;
  size_t first_counted, last_counted;
  uint64_t counted_weight;

  bool has_failed; /* For want of memory.  */
};

struct annot_last_level
{
  pthread_mutex_t lock;
  struct annot_cache cache;
  atomic_uint_least64_t time; /* See timeline.h.  */
  struct annot_objects objects;
};

/* Make CORE, which is zeroed or has been started before, a cold one.  False if
   memory runs out.  */
bool annot_core_start (struct annot_core *core,
                       const struct annot_options *options);

bool annot_last_level_start (struct annot_last_level *shared,
                             const struct annot_options *options);

/* Whether probes may filter their accesses.  */
bool annot_can_filter (const struct annot_options *options);

/* Fill SIZES with the cache sizes of the miss curve, in lines and rising, and
   return their number.  D1's size is among them.  */
unsigned annot_curve_sizes (const struct annot_machine *machine,
                            uint64_t sizes[ANNOT_MAX_LRU_SIZES]);

#endif
