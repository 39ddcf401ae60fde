/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The thresholds of the prefetch pass.  */

#include "optimize/common/threshold.h"

/* An access is worth a look if it misses L2 this often in all, and in this
   share of its executions.  In cache, a look-ahead slows a tight loop down by
   a quarter.  */
THRESHOLD (prefetch_min_misses, 1000, 1, 1000000000)
THRESHOLD (prefetch_min_miss_percent, 3, 0, 100)

/* What an added instruction is taken to cost, in hundredths of a cycle, on a
   core that can start four at once.  Nothing waits for a look-ahead, so each of
   its instructions takes just its slot, which is 25.  Half as much again is for
   what it displaces, such as registers and unrolling.  That also keeps a near
   tie from changing a loop.  */
THRESHOLD (prefetch_instruction_cost, 38, 0, 100000)

/* A prefetch goes out this many memory latencies early.  Too early costs
   little, and too late costs most of the gain.  */
THRESHOLD (prefetch_lead_latencies, 3, 1, 100)

/* The limits of the distance, in iterations.  Under 4 there is little to gain.
   The core usually sets a lower maximum.  */
THRESHOLD (prefetch_min_distance, 4, 1, 256)
THRESHOLD (prefetch_max_distance, 256, 1, 256)

/* A loop must run this many times its distance, since nothing prefetches for
   its first iterations and its last ones prefetch for nothing.  */
THRESHOLD (prefetch_trips_per_distance, 4, 1, 1000)

/* The hardware keeps up with shorter strides than this.  */
THRESHOLD (prefetch_min_stride_bytes, 128, 1, 1000000)

/* A measured stride is believed if it has this share of the misses.  */
THRESHOLD (prefetch_min_stride_percent, 60, 1, 100)

/* The most accesses of one loop that are considered, the worst first.  A core
   has about this many misses under way at once, so more could not overlap.  */
THRESHOLD (prefetch_max_accesses, 32, 1, 100000)

/* The most loads in a chain that a look-ahead may make.  */
THRESHOLD (prefetch_max_loads, 4, 0, 16)

/* A loop of up to this many statements keeps a plain copy, for small inputs.
   In a longer one, a look-ahead is a small part of the time.  This also limits
   the work of finding a scout.  */
THRESHOLD (prefetch_max_copied_statements, 300, 0, 100000)

/* The stack that a loop may take for its maps of pages.  A byte covers 32K, and
   this much is about what lazy binding takes at any call.  */
THRESHOLD (prefetch_stack_bytes, 4096, 256, 1048576)

/* A map must see this many loads before it is zeroed again.  An array that
   misses L2 has hundreds of pages at least, and each must be met once.  */
THRESHOLD (prefetch_min_map_reads, 2000, 1, 1000000000)

/* A function gets a relay if it has this many misses in a hundred calls.  In a
   longer one, a look-ahead would reach too little of what it does.  */
THRESHOLD (prefetch_min_call_miss_percent, 50, 0, 100000)
THRESHOLD (prefetch_max_call_instructions, 1000, 0, 1000000000)

/* From an outer loop, prefetch for up to this many trips of the inner one.  */
THRESHOLD (prefetch_max_inner_trips, 8, 1, 16)

/* A search is unpredictable if this share of its steps is mispredicted.
   Otherwise the processor runs down the right arm by itself.  */
THRESHOLD (prefetch_min_mispredict_percent, 15, 0, 100)

/* How many steps ahead a halving search is followed.  Each doubles the number
   of prefetches.  */
THRESHOLD (prefetch_search_steps, 2, 1, 3)
