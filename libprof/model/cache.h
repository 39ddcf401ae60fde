/* SPDX-License-Identifier: MIT */
/* One cache level: set-associative, LRU, write-allocate.  It tracks which
   lines are present; timing and write-backs are not modelled.  A TLB is such a
   cache whose lines are pages.  The caller keeps other threads away.  */
#ifndef ANNOT_CACHE_H
#define ANNOT_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/machine.h"

struct annot_cache
{
  /* For each set its lines, newest first.  Each is held inverted, so that
     zeroed memory is an empty cache.  */
  uint64_t *lines;
  uint32_t sets;
  uint32_t ways;
  unsigned line_shift;
  bool uses_vectors; /* May be cleared at any time; no result changes.  */
};

/* An access on its way down through the caches.  They look only at its
   ADDRESS and BYTES.  */
struct annot_request
{
  uint64_t address;
  uint32_t id;
  uint16_t time;
  uint16_t bytes;
};

/* Make KEY the first of the WAYS in SET, and return whether it was missing.  */
static inline bool
annot_move_to_front (uint64_t *set, uint64_t key, uint32_t ways)
{
  uint64_t newer = key;
  for (uint32_t way = 0; way < ways; way++)
    {
      uint64_t here = set[way];
      set[way] = newer;
      if (here == key)
        return false;
      newer = here;
    }
  return true;
}

/* The size of the storage for a cache.  */
size_t annot_cache_bytes (const struct annot_cache_geometry *geometry);

/* An empty cache in STORAGE, which is zeroed.  */
struct annot_cache
annot_cache_make (const struct annot_cache_geometry *geometry,
                  uint64_t *storage);

/* Make each line of the BYTES at ADDRESS the newest in its set, and return
   whether any was missing: an access across two lines is at most one miss.  */
bool annot_cache_access (const struct annot_cache *cache, uint64_t address,
                         uint32_t bytes);

/* Do that for each of the COUNT REQUESTS.  Copy those that miss to MISSES,
   which may be the same array, and return their number.  */
size_t annot_cache_pass (const struct annot_cache *cache,
                         const struct annot_request *requests, size_t count,
                         struct annot_request *misses);

#endif
