/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The instruction cache, with its bundles, against the plain cache.  */
#include "model/code-cache.h"

#include "model/cache.h"
#include "random.h"
#include "unit.h"

enum
{
  LINE_BYTES = 64,
  MAX_LINES = 256,
  BUNDLES = 40,
  LONGEST_BUNDLE = 6,
  NUMBERS = 1 + MAX_LINES + BUNDLES,
  USES = 4000
};

/* A lone line is a list of one.  */
struct list
{
  uint32_t count, lines[LONGEST_BUNDLE];
};

/* Lines are numbered from 1, and bundles come after them.  */
struct program
{
  struct list lists[NUMBERS];
  uint32_t first_membership[NUMBERS];
  struct annot_membership memberships[1 + BUNDLES * LONGEST_BUNDLE];
};

struct outcome
{
  unsigned disagreements, misses, bundle_hits;
};

/* Bundles share lines, and may repeat one or be too big for a set.  */
static void
make_program (struct program *program, uint32_t lines)
{
  for (uint32_t line = 1; line <= lines; line++)
    program->lists[line] = (struct list){ 1, { line } };

  uint32_t next = 1;
  for (uint32_t bundle = lines + 1; bundle <= lines + BUNDLES; bundle++)
    {
      struct list *list = &program->lists[bundle];
      list->count = 2 + pick (LONGEST_BUNDLE - 1);
      for (uint32_t place = 0; place < list->count; place++)
        {
          uint32_t line = list->lines[place] = 1 + pick (lines);
          program->memberships[next]
              = (struct annot_membership){ bundle, place,
                                           program->first_membership[line] };
          program->first_membership[line] = next++;
        }
    }
}

/* Use LIST, whose number is NUMBER, in both caches.  */
static void
use (const struct annot_code_cache *cache, const struct annot_cache *plain,
     const struct list *list, uint32_t number, uint64_t time,
     struct outcome *outcome)
{
  bool hits_whole = annot_code_cache_hit (cache, number, time);
  if (list->count > 1)
    cache->is_present[number] = true;
  outcome->bundle_hits += hits_whole && list->count > 1;

  for (uint32_t place = 0; place < list->count; place++)
    {
      uint32_t line = list->lines[place];
      bool misses
          = !hits_whole && !annot_code_cache_hit (cache, line, time + place);
      if (misses)
        annot_code_cache_fill (cache, line, line, time + place);
      outcome->misses += misses;
      outcome->disagreements
          += misses != annot_cache_access (plain, line * LINE_BYTES, 1);
    }
}

/* Run a program that has half as many lines again as the cache holds.  */
static struct outcome
compare (uint32_t sets, uint32_t ways)
{
  uint32_t lines = sets * ways * 3 / 2 + 1;
  struct program program = { 0 };
  make_program (&program, lines);

  const struct annot_code_cache cache = {
    .is_present = (bool[NUMBERS]){ 0 },
    .last_use = (uint64_t[NUMBERS]){ 0 },
    .first_membership = program.first_membership,
    .memberships = program.memberships,
    .residents = (uint32_t[MAX_LINES]){ 0 },
    .sets = sets,
    .ways = ways,
  };
  struct annot_cache plain = annot_cache_make (
      &(struct annot_cache_geometry){ sets * ways * LINE_BYTES, LINE_BYTES,
                                      ways },
      false);
  plain.storage = calloc (plain.sets, plain.set_bytes);

  struct outcome outcome = { 0 };
  for (uint64_t i = 0, time = ANNOT_FIRST_CODE_TIME; i < USES; i++)
    {
      uint32_t number = 1 + pick (lines + BUNDLES);
      use (&cache, &plain, &program.lists[number], number, time, &outcome);
      time += program.lists[number].count;
    }
  free (plain.storage);
  return outcome;
}

TEST (bundles_agree_with_the_plain_cache)
{
  static const uint32_t sets[] = { 1, 2, 3, 8 }, ways[] = { 1, 2, 3, 8, 20 };
  srandom (1);
  unsigned bundle_hits = 0;
  for (size_t s = 0; s < sizeof sets / sizeof *sets; s++)
    for (size_t w = 0; w < sizeof ways / sizeof *ways; w++)
      {
        struct outcome outcome = compare (sets[s], ways[w]);
        CU_ASSERT_EQUAL (outcome.disagreements, 0);
        CU_ASSERT (outcome.misses > USES / 10);
        bundle_hits += outcome.bundle_hits;
      }
  CU_ASSERT (bundle_hits > USES / 2);
}
