/* SPDX-License-Identifier: MIT */
/* The run in slices of about equal work.

   The gauges of simulating/timeline.h are rough: one is sampled, and the others
   do not tell every kind of event apart.  So they only say how the exact totals
   are divided, and the slices add up to those.  */

#include "saving/harvest.h"

#include "format/header.h"
#include "base/sort.h"
#include "simulating/timeline.h"

enum
{
  SLICES = 32,
  FUNCTIONS_PER_SLICE = 6,
  /* A shorter run has too few samples in a slice.  */
  MIN_EVENTS = 1 << 21
};

struct slicer
{
  struct annot_harvest *harvest;
  uint64_t whole[ANNOT_N_GAUGES];

  /* The sums of the readings before the current slice, and up to its end.  */
  uint64_t before[ANNOT_N_GAUGES], after[ANNOT_N_GAUGES];
  unsigned slice;
  annot_bag functions; /* Its instructions.  */
};

static int
compare_periods (const void *a, const void *b)
{
  const struct annot_bag_item *left = a, *right = b;
  return (int)left->key.reading.period - (int)right->key.reading.period;
}

/* The part of TOTAL that goes with READING of GAUGE.  */
static uint64_t
scale (const struct slicer *slicer, enum annot_gauge gauge, uint64_t reading,
       uint64_t total)
{
  uint64_t whole = slicer->whole[gauge];
  return whole ? (unsigned __int128)total * reading / whole : 0;
}

static uint64_t
in_slice (const struct slicer *slicer, enum annot_gauge gauge, uint64_t total)
{
  return scale (slicer, gauge, slicer->after[gauge], total)
         - scale (slicer, gauge, slicer->before[gauge], total);
}

static void
add_count (const struct slicer *slicer, const char *separator, const char *name,
           uint64_t count)
{
  struct annot_harvest *harvest = slicer->harvest;
  char *suffix = annot_arena_scratch (&harvest->arena,
                                      ANNOT_NUMBER_BYTES + strlen (name));
  if (!suffix || !count)
    return;
  stpcpy (stpcpy (annot_format_count (suffix, slicer->slice), separator), name);
  annot_header_add_count (&harvest->profile, ANNOT_KEY_PHASE, suffix, count);
}

static void
add_events (const struct slicer *slicer)
{
  static const struct
  {
    enum annot_key key;
    enum annot_gauge gauge;
  } events[] = {
    { ANNOT_KEY_INSTRUCTIONS, ANNOT_GAUGE_INSTRUCTIONS },
    { ANNOT_KEY_D1_MISSES, ANNOT_GAUGE_D1_MISSES },
    { ANNOT_KEY_L2_MISSES, ANNOT_GAUGE_L2_MISSES },
    { ANNOT_KEY_LL_MISSES, ANNOT_GAUGE_LL_MISSES },
    { ANNOT_KEY_MISPREDICTS, ANNOT_GAUGE_MISPREDICTS },
    { ANNOT_KEY_BRANCH_STALL_CYCLES, ANNOT_GAUGE_MISPREDICTS },
  };
  const uint64_t *totals = slicer->harvest->totals;
  for (size_t i = 0; i < sizeof events / sizeof *events; i++)
    add_count (slicer, ":", annot_keys[events[i].key].name,
               in_slice (slicer, events[i].gauge, totals[events[i].key]));

  uint64_t for_branches = totals[ANNOT_KEY_BRANCH_STALL_CYCLES];
  add_count (slicer, ":", annot_keys[ANNOT_KEY_STALL_CYCLES].name,
             in_slice (slicer, ANNOT_GAUGE_MISPREDICTS, for_branches)
                 + in_slice (slicer, ANNOT_GAUGE_MEMORY_STALL_CYCLES,
                             totals[ANNOT_KEY_STALL_CYCLES] - for_branches));
}

/* The symbol of ORIGIN in F, or null if memory runs out.  */
static const char *
symbol_of (const struct annot_function *f, uint32_t origin,
           struct annot_arena *arena)
{
  const char *symbol = annot_follow (&f->origins[origin].name);
  if (origin != 0 || !f->entry->region)
    return symbol;
  const char *region = annot_follow (&f->entry->region);
  char *joined = ANNOT_NEW (arena, char, strlen (symbol) + strlen (region) + 2);
  if (joined)
    stpcpy (stpcpy (stpcpy (joined, symbol), "."), region);
  return joined;
}

static void
add_functions (struct slicer *slicer)
{
  annot_bag *functions = &slicer->functions;
  struct annot_harvest *harvest = slicer->harvest;
  annot_bag_rank (functions, &harvest->arena);
  for (size_t i = 0; i < functions->count && i < FUNCTIONS_PER_SLICE; i++)
    {
      const struct annot_bag_item *item = &functions->at[i];
      const struct annot_function *f
          = annot_function_of_run (harvest->modules, item->key.reading.run);
      const char *symbol
          = symbol_of (f, item->key.reading.origin, &harvest->arena);
      if (symbol)
        add_count (slicer, ":@", symbol,
                   scale (slicer, ANNOT_GAUGE_INSTRUCTIONS, item->count,
                          harvest->totals[ANNOT_KEY_INSTRUCTIONS]));
    }
  ANNOT_RELEASE (*functions);
}

static void
add_reading (struct slicer *slicer, struct annot_bag_item item)
{
  slicer->after[item.key.reading.gauge] += item.count;
  item.key.reading.period = 0;
  if (item.key.reading.gauge == ANNOT_GAUGE_INSTRUCTIONS
      && !annot_bag_add (&slicer->functions, item.key, item.count))
    slicer->harvest->arena.exhausted = true;
}

void
annot_harvest_slices (struct annot_harvest *harvest, annot_bag *timeline)
{
  annot_bag_pack (timeline);
  struct annot_bag_item *items = timeline->at;
  size_t count = timeline->count;
  struct slicer slicer = { .harvest = harvest };
  for (size_t i = 0; i < count; i++)
    slicer.whole[items[i].key.reading.gauge] += items[i].count;
  if (slicer.whole[ANNOT_GAUGE_EVENTS] < MIN_EVENTS)
    return;

  annot_sort (items, count, sizeof *items, compare_periods, &harvest->arena);
  for (size_t i = 0; i < count; i++)
    {
      add_reading (&slicer, items[i]);
      uint64_t slices_done = scale (&slicer, ANNOT_GAUGE_EVENTS,
                                    slicer.after[ANNOT_GAUGE_EVENTS], SLICES);
      if (i + 1 < count
          && (compare_periods (&items[i], &items[i + 1]) == 0
              || slices_done <= slicer.slice || slices_done == SLICES))
        continue;
      add_events (&slicer);
      add_functions (&slicer);
      memcpy (slicer.before, slicer.after, sizeof slicer.before);
      slicer.slice = slices_done;
    }
}
