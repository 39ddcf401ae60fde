/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The cache against a reference that keeps a time stamp for each line.  */
#include "model/cache.h"

#include <string.h>

#include "random.h"
#include "unit.h"

enum
{
  REQUESTS = 6000,
  LONGEST_BATCH = 100
};

struct slot
{
  uint64_t line;
  uint64_t last_use; /* Zero while it is empty.  */
};

static bool
reference_misses (const struct annot_cache_geometry *geometry,
                  struct slot *slots, uint64_t *clock,
                  struct annot_request request)
{
  uint64_t sets = geometry->size_bytes / geometry->line_bytes / geometry->ways;
  bool missed = false;
  for (uint64_t line = request.address / geometry->line_bytes;
       line * geometry->line_bytes < request.address + request.bytes; line++)
    {
      struct slot *set = slots + line % sets * geometry->ways;
      struct slot *found = NULL, *oldest = set;
      for (struct slot *slot = set; slot < set + geometry->ways; slot++)
        {
          if (slot->last_use && slot->line == line)
            found = slot;
          if (slot->last_use < oldest->last_use)
            oldest = slot;
        }
      missed |= !found;
      *(found ? found : oldest) = (struct slot){ line, ++*clock };
    }
  return missed;
}

/* Accesses to a few sets, which have half as many lines again as they hold.
   Some lines differ only in their high bits, and some accesses span lines.  */
static void
make_trace (const struct annot_cache_geometry *geometry,
            struct annot_request *trace)
{
  static const uint64_t bases[] = { 0, 0, UINT64_C (1) << 46 };
  static const uint16_t sizes[] = { 1, 1, 1, 2, 4, 8, 16, 64 };
  uint64_t way_bytes = geometry->size_bytes / geometry->ways;
  uint64_t first_set = pick (2) ? 0 : way_bytes - geometry->line_bytes;
  for (uint32_t i = 0; i < REQUESTS; i++)
    {
      uint64_t address = ONE_OF (bases) + first_set;
      address += pick (1 + geometry->ways * 3 / 4) * way_bytes;
      address += pick (3 * geometry->line_bytes);
      trace[i]
          = (struct annot_request){ address, i, i % 7, ONE_OF (sizes), i % 2 };
    }
}

/* Each leaves in REQUESTS those of the COUNT that miss, and returns how many.
 */
typedef size_t sieve (struct annot_cache *cache, struct annot_request *requests,
                      size_t count);

static size_t
one_by_one (struct annot_cache *cache, struct annot_request *requests,
            size_t count)
{
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (annot_cache_access (cache, requests[i].address, requests[i].bytes))
      requests[kept++] = requests[i];
  return kept;
}

static size_t
in_place (struct annot_cache *cache, struct annot_request *requests,
          size_t count)
{
  return annot_cache_pass (cache, requests, count, requests);
}

static size_t
elsewhere (struct annot_cache *cache, struct annot_request *requests,
           size_t count)
{
  struct annot_request given[LONGEST_BATCH];
  memcpy (given, requests, count * sizeof *given);
  return annot_cache_pass (cache, given, count, requests);
}

/* Check SIFT on a random trace, and return the number of misses.  */
static size_t
compare (const struct annot_cache_geometry *geometry, sieve *sift)
{
  static struct annot_request trace[REQUESTS];
  make_trace (geometry, trace);
  struct annot_cache cache = annot_cache_make (geometry, sift != elsewhere);
  cache.storage = calloc (cache.sets, cache.set_bytes);
  struct slot *slots
      = calloc (geometry->size_bytes / geometry->line_bytes, sizeof *slots);
  uint64_t clock = 0;

  size_t misses = 0, wrong_batches = 0;
  for (size_t first = 0, count; first + LONGEST_BATCH <= REQUESTS;
       first += count)
    {
      count = pick (LONGEST_BATCH + 1);
      struct annot_request expected[LONGEST_BATCH];
      size_t kept = 0;
      for (size_t i = first; i < first + count; i++)
        if (reference_misses (geometry, slots, &clock, trace[i]))
          expected[kept++] = trace[i];
      wrong_batches
          += sift (&cache, trace + first, count) != kept
             || memcmp (trace + first, expected, kept * sizeof *expected) != 0;
      misses += kept;
    }
  CU_ASSERT_EQUAL (wrong_batches, 0);
  free (cache.storage);
  free (slots);
  return misses;
}

static void
compare_on_many_geometries (sieve *sift)
{
  static const uint32_t ways[] = { 1, 2, 3, 4, 8, 11, 12, 16, 20, 64 };
  static const uint32_t sets[] = { 1, 2, 3, 7, 64, 96, 1024, 12288 };
  static const uint32_t line_bytes[] = { 8, 32, 64, 64, 128, 4096 };
  srandom (1);
  size_t misses = 0, requests = 0;
  for (size_t w = 0; w < sizeof ways / sizeof *ways; w++)
    for (size_t s = 0; s < sizeof sets / sizeof *sets; s++)
      {
        uint32_t line = sets[s] > 1024 ? 64 : ONE_OF (line_bytes);
        misses += compare (
            &(struct annot_cache_geometry){ sets[s] * ways[w] * line, line,
                                            ways[w] },
            sift);
        requests += REQUESTS;
      }
  /* A trace that nearly always hit, or missed, would show little.  */
  CU_ASSERT (misses > requests / 5 && misses < requests * 4 / 5);
}

TEST (single_accesses_agree_with_the_reference)
{
  compare_on_many_geometries (one_by_one);
}

TEST (batches_agree_with_the_reference)
{
  compare_on_many_geometries (in_place);
}

TEST (batches_agree_without_vectors) { compare_on_many_geometries (elsewhere); }
