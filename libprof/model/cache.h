/* SPDX-License-Identifier: MIT */
/* One cache level: set-associative, LRU, write-allocate.  It tracks which
   lines are present; timing, write-backs and hardware prefetch are not
   modelled.  The caller keeps other threads away from a cache.  */
#ifndef ANNOT_CACHE_H
#define ANNOT_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/options.h"

struct annot_cache
{
  /* For each set its lines, newest first.  Each is held inverted, so that
     zeroed memory is an empty cache.  */
  uint64_t *lines;
  uint32_t sets;
  uint32_t ways;
  unsigned line_shift;
};

/* The size of the storage for a cache.  */
size_t annot_cache_bytes (const struct annot_cache_geometry *geometry);

/* An empty cache in STORAGE, which is zeroed.  */
struct annot_cache
annot_cache_make (const struct annot_cache_geometry *geometry,
                  uint64_t *storage);

/* The set for LINE, which is an address divided by the line size.  */
static inline uint64_t *
annot_cache_set (const struct annot_cache *cache, uint64_t line)
{
  uint32_t sets = cache->sets;
  uint64_t index = sets & (sets - 1) ? line % sets : line & (sets - 1);
  return cache->lines + index * cache->ways;
}

/* Make LINE the newest in its set and return whether it was missing.  */
static inline bool
annot_cache_touch (const struct annot_cache *cache, uint64_t line)
{
  uint64_t *set = annot_cache_set (cache, line);
  uint64_t newer = ~line;
  for (uint32_t way = 0, ways = cache->ways; way < ways; way++)
    {
      uint64_t here = set[way];
      set[way] = newer;
      if (here == ~line)
        return false;
      newer = here;
    }
  return true;
}

/* Touch each line of the BYTES at ADDRESS, and return whether any was
   missing: an access across two lines is at most one miss.  */
static inline bool
annot_cache_access (const struct annot_cache *cache, uint64_t address,
                    uint32_t bytes)
{
  uint64_t line = address >> cache->line_shift;
  uint64_t last = (address + bytes - 1) >> cache->line_shift;
  bool missed = annot_cache_touch (cache, line);
  while (__builtin_expect (line < last, 0))
    missed |= annot_cache_touch (cache, ++line);
  return missed;
}

#endif
