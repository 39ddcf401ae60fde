/* SPDX-License-Identifier: MIT */
/* Which ids have counts, so that adding up a thread that has done little need
   not read a counter for each id of a large program.

   Ids are marked a chunk at a time.  Marking stops once it has cost about as
   much as reading every counter would, and all chunks then count as used.  */
#ifndef ANNOT_SIMULATING_USAGE_H
#define ANNOT_SIMULATING_USAGE_H

#include <stdint.h>

#include "base/pages.h"

enum
{
  ANNOT_CHUNK_IDS = 512, /* A page of counters.  */
  ANNOT_MARKS_PER_ID = 16
};

/* All zeros is nothing used.  */
struct annot_usage
{
  ANNOT_ARRAY (bool) chunks;
  uint64_t marks;
  bool is_total;
};

/* Get ready for so many MARKS, of ids below IDS.  False if none is needed.  */
static inline bool
annot_usage_expect (struct annot_usage *usage, size_t marks, size_t ids)
{
  usage->marks += marks;
  usage->is_total
      = usage->is_total || usage->marks > ANNOT_MARKS_PER_ID * ids
        || !ANNOT_RESERVE (usage->chunks, ids / ANNOT_CHUNK_IDS + 1);
  return !usage->is_total;
}

static inline void
annot_usage_mark (struct annot_usage *usage, size_t id)
{
  usage->chunks.at[id / ANNOT_CHUNK_IDS] = true;
}

static inline bool
annot_usage_has (const struct annot_usage *usage, size_t id)
{
  size_t chunk = id / ANNOT_CHUNK_IDS;
  return usage->is_total
         || (chunk < usage->chunks.capacity && usage->chunks.at[chunk]);
}

static inline void
annot_usage_clear (struct annot_usage *usage)
{
  ANNOT_RELEASE (usage->chunks);
  *usage = (struct annot_usage){ 0 };
}

#endif
