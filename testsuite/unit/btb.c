/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The three branch target buffers against a reference that keeps one list of
   entries for all sets, with time stamps.  */
#include <stdio.h>

#include "predictors.h"
#include "random.h"

enum
{
  MAX_BRANCHES = 150,
  STEPS = 3000
};

struct entry
{
  uint32_t key; /* The branch's address; for btc, its block.  */
  uint32_t branch;
  uint64_t target;
  int counter;
  bool was_taken;
  int last_use; /* Zero once it has been evicted.  */
};

struct reference
{
  enum annot_predictor_model model;
  uint32_t sets, ways, block_bytes;
  struct entry entries[MAX_BRANCHES];
  int count, clock;
};

static uint32_t
set_of (const struct reference *btb, uint32_t address)
{
  return address / btb->block_bytes % btb->sets;
}

/* The entry for ADDRESS, which may not be in the buffer.  */
static struct entry *
entry_for (struct reference *btb, uint32_t address)
{
  uint32_t key = btb->model == ANNOT_PREDICTOR_BTC ? address / btb->block_bytes
                                                   : address;
  for (int i = 0; i < btb->count; i++)
    if (btb->entries[i].key == key)
      return &btb->entries[i];
  btb->entries[btb->count] = (struct entry){ .key = key };
  return &btb->entries[btb->count++];
}

static void
make_room (struct reference *btb, uint32_t set)
{
  struct entry *oldest = NULL;
  uint32_t used = 0;
  for (struct entry *e = btb->entries; e < btb->entries + btb->count; e++)
    if (e->last_use && set_of (btb, e->branch) == set)
      {
        used++;
        if (!oldest || e->last_use < oldest->last_use)
          oldest = e;
      }
  if (oldest && used == btb->ways)
    oldest->last_use = 0;
}

static bool
reference_misses (struct reference *btb, const struct annot_branch *branch)
{
  static const int next_counter[2][4] = { { 0, 0, 0, 2 }, { 1, 3, 3, 3 } };
  struct entry *e = entry_for (btb, branch->address);
  if (!e->last_use)
    {
      if (branch->taken)
        {
          make_room (btb, set_of (btb, branch->address));
          *e = (struct entry){ e->key, branch->address, branch->target, 3,
                               true,   ++btb->clock };
        }
      return branch->taken;
    }

  bool is_own = e->branch == branch->address;
  bool guess = btb->model == ANNOT_PREDICTOR_COUNTER  ? e->counter >= 2
               : btb->model == ANNOT_PREDICTOR_STATIC ? branch->likely_taken
                                                      : is_own && e->was_taken;
  bool right = branch->taken ? guess && e->target == branch->target : !guess;

  e->last_use = ++btb->clock;
  e->counter = next_counter[branch->taken][e->counter];
  if (is_own || branch->taken)
    e->was_taken = branch->taken;
  if (branch->taken)
    {
      e->branch = branch->address;
      e->target = branch->target;
    }
  return !right;
}

/* Compare one random geometry, and return the number of mispredictions.  */
static int
compare (enum annot_predictor_model model, const char *name)
{
  static const uint32_t sets[] = { 1, 1, 2, 3, 16, 64 };
  static const uint32_t ways[] = { 1, 1, 2, 3, 4, 16 };
  static const uint32_t blocks[] = { 0, 1, 4, 16, 64 };
  static const unsigned percents[] = { 0, 10, 50, 90, 100 };
  uint32_t block = ONE_OF (blocks);
  struct reference reference = { .model = model, .block_bytes = block };
  reference.sets = ONE_OF (sets);
  reference.ways = ONE_OF (ways);
  if (!block)
    reference.block_bytes = model == ANNOT_PREDICTOR_BTC ? 32 : 1;

  char text[ANNOT_MACHINE_TEXT_BYTES];
  snprintf (text, sizeof text,
            "thesis,icache_block_size=32,BTB_model=%s,BTB_size=%u,"
            "BTB_assoc=%u,BTB_block_size=%u",
            name, reference.sets * reference.ways,
            reference.sets == 1 ? 0 : reference.ways, block);
  struct annot_predictor *predictor = new_predictor (text);

  unsigned count = 1 + pick (pick (2) ? 12 : MAX_BRANCHES);
  unsigned percent_taken[MAX_BRANCHES];
  for (unsigned i = 0; i < MAX_BRANCHES; i++)
    percent_taken[i] = ONE_OF (percents);

  int misses = 0, wrong = 0;
  for (int step = 0; step < STEPS; step++)
    {
      unsigned i = pick (count);
      struct annot_branch branch
          = { .address = 7 * i, .is_indirect = i % 5 == 4 };
      branch.taken = branch.is_indirect || pick (100) < percent_taken[i];
      branch.likely_taken = branch.is_indirect || i % 3;
      if (branch.is_indirect)
        branch.target = (uint64_t)(pick (4) == 0) << 40;
      bool missed = reference_misses (&reference, &branch);
      wrong += misses_at_once (predictor, branch) != missed;
      misses += missed;
    }
  CU_ASSERT_EQUAL (wrong, 0);
  return misses;
}

static void
compare_on_many_geometries (enum annot_predictor_model model, const char *name)
{
  const int rounds = 60;
  srandom (1);
  int misses = 0;
  for (int round = 0; round < rounds; round++)
    misses += compare (model, name);
  CU_ASSERT (misses > rounds * STEPS / 10 && misses < rounds * STEPS * 6 / 10);
}

TEST (counter_agrees_with_the_reference)
{
  compare_on_many_geometries (ANNOT_PREDICTOR_COUNTER, "counter");
}

TEST (static_agrees_with_the_reference)
{
  compare_on_many_geometries (ANNOT_PREDICTOR_STATIC, "static");
}

TEST (btc_agrees_with_the_reference)
{
  compare_on_many_geometries (ANNOT_PREDICTOR_BTC, "btc");
}
