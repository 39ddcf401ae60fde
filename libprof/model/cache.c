/* SPDX-License-Identifier: MIT */
/* One cache level.

   Which way hits is as good as random, so a loop over the ways mispredicts at
   almost every access.  The usual numbers of ways therefore have a second
   form of the same step, with vectors and no branch.  */

#include "model/cache.h"

#include <immintrin.h>

#define ALWAYS_INLINE inline __attribute__ ((always_inline))
#define WITH_VECTORS __attribute__ ((target ("avx2")))

enum
{
  LANES = 4,
  MAX_VECTOR_WAYS = 16,
  /* How many requests ahead a large cache asks the host for a set.  */
  LOOK_AHEAD = 16
};

size_t
annot_cache_bytes (const struct annot_cache_geometry *geometry)
{
  return geometry->size_bytes / geometry->line_bytes * sizeof (uint64_t);
}

struct annot_cache
annot_cache_make (const struct annot_cache_geometry *geometry,
                  uint64_t *storage)
{
  __builtin_cpu_init ();
  return (struct annot_cache){
    .lines = storage,
    .sets = geometry->size_bytes / geometry->line_bytes / geometry->ways,
    .ways = geometry->ways,
    .line_shift = __builtin_ctz (geometry->line_bytes),
    .uses_vectors = __builtin_cpu_supports ("avx2"),
  };
}

/* annot_move_to_front, or its equal.  */
typedef bool step (uint64_t *set, uint64_t key, uint32_t ways);

static inline WITH_VECTORS bool
move_to_front_by_vectors (uint64_t *set, uint64_t key, uint32_t ways)
{
  /* Read from the right place, this is a mask of the first ways.  */
  static const int64_t ones[2 * MAX_VECTOR_WAYS]
      = { -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1 };

  __m256i old[MAX_VECTOR_WAYS / LANES];
  __m256i carried = _mm256_set1_epi64x (key);
  unsigned hits = 0;
#pragma GCC unroll 4
  for (uint32_t v = 0; v < ways / LANES; v++)
    {
      old[v] = _mm256_loadu_si256 ((const __m256i *)set + v);
      __m256i equal = _mm256_cmpeq_epi64 (old[v], carried);
      hits |= _mm256_movemask_pd (_mm256_castsi256_pd (equal)) << v * LANES;
    }

  /* The ways up to the hit, or all of them, move along by one.  */
  const int64_t *moving
      = ones + MAX_VECTOR_WAYS - 1 - __builtin_ctz (hits | 1U << (ways - 1));
#pragma GCC unroll 4
  for (uint32_t v = 0; v < ways / LANES; v++)
    {
      __m256i rotated
          = _mm256_permute4x64_epi64 (old[v], _MM_SHUFFLE (2, 1, 0, 3));
      __m256i moved = _mm256_blend_epi32 (rotated, carried, 3);
      __m256i mask = _mm256_loadu_si256 ((const __m256i *)moving + v);
      _mm256_storeu_si256 ((__m256i *)set + v,
                           _mm256_blendv_epi8 (old[v], moved, mask));
      carried = rotated;
    }
  return !hits;
}

static ALWAYS_INLINE uint64_t *
set_of (const struct annot_cache *cache, uint64_t line)
{
  uint32_t sets = cache->sets;
  uint64_t index = __builtin_expect (sets & (sets - 1), 0) ? line % sets
                                                           : line & (sets - 1);
  return cache->lines + index * cache->ways;
}

static ALWAYS_INLINE bool
access (const struct annot_cache *cache, uint64_t address, uint32_t bytes,
        step *touch)
{
  uint64_t line = address >> cache->line_shift;
  uint64_t last = (address + bytes - 1) >> cache->line_shift;
  bool missed = touch (set_of (cache, line), ~line, cache->ways);
  while (__builtin_expect (line < last, 0))
    {
      line++;
      missed |= touch (set_of (cache, line), ~line, cache->ways);
    }
  return missed;
}

bool
annot_cache_access (const struct annot_cache *cache, uint64_t address,
                    uint32_t bytes)
{
  return access (cache, address, bytes, annot_move_to_front);
}

/* WAYS is the cache's own number, but may be a constant.  */
static ALWAYS_INLINE size_t
pass (const struct annot_cache *given, const struct annot_request *requests,
      size_t count, struct annot_request *misses, uint32_t ways, step *touch)
{
  struct annot_cache cache = *given;
  cache.ways = ways;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    {
      if (ways == MAX_VECTOR_WAYS && i + LOOK_AHEAD < count)
        {
          const uint64_t *set = set_of (&cache, requests[i + LOOK_AHEAD].address
                                                    >> cache.line_shift);
          __builtin_prefetch (set);
          __builtin_prefetch (set + ways - 1);
        }
      const struct annot_request *request = &requests[i];
      misses[kept] = *request;
      kept += access (&cache, request->address, request->bytes, touch);
    }
  return kept;
}

static WITH_VECTORS size_t
pass_by_vectors (const struct annot_cache *cache,
                 const struct annot_request *requests, size_t count,
                 struct annot_request *misses)
{
  step *touch = move_to_front_by_vectors;
  switch (cache->ways)
    {
    case 8:
      return pass (cache, requests, count, misses, 8, touch);
    case 12:
      return pass (cache, requests, count, misses, 12, touch);
    case 16:
      return pass (cache, requests, count, misses, 16, touch);
    default:
      return pass (cache, requests, count, misses, cache->ways,
                   annot_move_to_front);
    }
}

size_t
annot_cache_pass (const struct annot_cache *cache,
                  const struct annot_request *requests, size_t count,
                  struct annot_request *misses)
{
  if (cache->uses_vectors)
    return pass_by_vectors (cache, requests, count, misses);
  return pass (cache, requests, count, misses, cache->ways,
               annot_move_to_front);
}
