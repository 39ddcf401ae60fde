/* SPDX-License-Identifier: MIT */
/* The cache of cache.h, in a form that suits instructions.

   All lines of code are known beforehand and can be numbered closely.  So each
   has a word for the time of its last use, and a hit is a load and a store
   with no search.  Only a miss looks at a set, to find its oldest line.  */
#ifndef ANNOT_CODE_CACHE_H
#define ANNOT_CODE_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The number of no line.  It is never present.  */
#define ANNOT_NO_LINE 0

/* Both arrays start as zeros.  */
struct annot_code_cache
{
  uint64_t *last_use;  /* By line number; zero if it is not present.  */
  uint32_t *residents; /* The WAYS line numbers of each set.  */
  uint32_t sets, ways;
  uint64_t clock; /* The last time given out.  */
};

/* Use the line numbered LINE and return whether it was missing.  REAL_LINE is
   its address divided by the line size.  */
static inline bool
annot_code_cache_touch (struct annot_code_cache *cache, uint32_t line,
                        uint64_t real_line)
{
  uint64_t *last_use = cache->last_use;
  bool missed = !last_use[line];
  if (missed)
    {
      uint32_t *residents
          = cache->residents + real_line % cache->sets * cache->ways;
      uint32_t oldest = 0;
      uint64_t oldest_use = UINT64_MAX;
      for (uint32_t way = 0; way < cache->ways; way++)
        {
          uint64_t use = last_use[residents[way]];
          oldest = use < oldest_use ? way : oldest;
          oldest_use = use < oldest_use ? use : oldest_use;
        }
      last_use[residents[oldest]] = 0;
      residents[oldest] = line;
    }
  last_use[line] = ++cache->clock;
  return missed;
}

/* The time at which the EVENTth run starts.  There is room after it for each
   line of a run to have its own.  */
static inline uint64_t
annot_code_cache_time (uint64_t event)
{
  return event << 12;
}

enum
{
  ANNOT_LINES_AT_ONCE = 2
};

/* If all LINES are present, use them at TIME and return true.  No two may be
   different lines of one set.  Otherwise they are still to be touched, and
   some of those before the first missing one may have been.  */
static inline bool
annot_code_cache_hit (uint64_t *last_use,
                      const uint32_t lines[ANNOT_LINES_AT_ONCE], uint64_t time)
{
#pragma GCC unroll 4
  for (int i = 0; i < ANNOT_LINES_AT_ONCE; i++)
    {
      size_t line = lines[i];
      if (__builtin_expect (!last_use[line], 0))
        return false;
      last_use[line] = time;
    }
  return true;
}

#endif
