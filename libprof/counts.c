/* SPDX-License-Identifier: MIT */
/* What a thread has counted.  */

#include "counts.h"

#include <string.h>

static bool
is_for_runs (enum annot_counter counter)
{
  return counter < ANNOT_COUNT_EVENTS;
}

static size_t
ids_of (enum annot_counter counter, const struct annot_code *code)
{
  return is_for_runs (counter) ? code->runs.count : code->accesses.count;
}

bool
annot_counts_reserve (struct annot_counts *counts,
                      const struct annot_code *code)
{
  for (enum annot_counter c = 0; c < ANNOT_N_COUNTERS; c++)
    if (!ANNOT_RESERVE (counts->of[c], ids_of (c, code)))
      return false;
  return ANNOT_RESERVE (counts->strides, code->accesses.count);
}

/* The slot that has the run and target of KEY, or the empty one for it.  */
static struct annot_target_count *
find_target (const struct annot_counts *counts, struct annot_target_count key)
{
  uint64_t hash = (key.target + key.run) * UINT64_C (0x9e3779b97f4a7c15) >> 32;
  size_t capacity = counts->targets.capacity;
  for (size_t i = hash * capacity >> 32;; i = i + 1 < capacity ? i + 1 : 0)
    {
      struct annot_target_count *slot = &counts->targets.at[i];
      if ((slot->target == key.target && slot->run == key.run) || !slot->run)
        return slot;
    }
}

/* Keep the table of targets at most half full, with one more in it.  */
static bool
make_room_for_target (struct annot_counts *counts)
{
  if (counts->targets.count < counts->targets.capacity / 2)
    return true;

  struct annot_counts larger = { .targets.count = counts->targets.count };
  if (!ANNOT_RESERVE (larger.targets, counts->targets.capacity + 1))
    return false;
  for (size_t i = 0; i < counts->targets.capacity; i++)
    if (counts->targets.at[i].run)
      *find_target (&larger, counts->targets.at[i]) = counts->targets.at[i];
  ANNOT_RELEASE (counts->targets);
  counts->targets = larger.targets;
  return true;
}

bool
annot_counts_add_target (struct annot_counts *counts,
                         struct annot_target_count more)
{
  if (!make_room_for_target (counts))
    return false;
  struct annot_target_count *slot = find_target (counts, more);
  if (slot->run)
    slot->calls += more.calls;
  else
    {
      *slot = more;
      counts->targets.count++;
    }
  return true;
}

/* Here and below, a page that has only zeros is not written to, and so is
   never given memory.  */
bool
annot_counts_move (struct annot_counts *into, struct annot_counts *from,
                   const struct annot_code *code)
{
  for (enum annot_counter c = 0; c < ANNOT_N_COUNTERS; c++)
    for (size_t id = 0; id < ids_of (c, code); id++)
      if (from->of[c].at[id])
        into->of[c].at[id] += from->of[c].at[id];
  for (size_t id = 0; id < code->accesses.count; id++)
    if (from->of[ANNOT_COUNT_L1_MISSES].at[id])
      annot_stride_merge (&into->strides.at[id], &from->strides.at[id]);
  for (size_t i = 0; i < sizeof from->by_rank / sizeof *from->by_rank; i++)
    into->by_rank[i] += from->by_rank[i];

  bool ok = true;
  for (size_t i = 0; i < from->targets.capacity; i++)
    if (from->targets.at[i].run)
      ok &= annot_counts_add_target (into, from->targets.at[i]);
  annot_counts_clear (from);
  return ok;
}

void
annot_counts_forget (struct annot_counts *counts,
                     const struct annot_function *function)
{
  const struct annot_function_entry *entry = function->entry;
  for (uint32_t id = function->first_access; id < function->first_instruction;
       id++)
    if (counts->of[ANNOT_COUNT_L1_MISSES].at[id])
      counts->strides.at[id].count = 0;

  for (enum annot_counter c = 0; c < ANNOT_N_COUNTERS; c++)
    {
      uint32_t first
          = is_for_runs (c) ? function->first_run : function->first_access;
      uint32_t ids = is_for_runs (c) ? entry->runs
                                     : entry->accesses + entry->instructions;
      for (uint64_t *count = counts->of[c].at + first; ids--; count++)
        if (*count)
          *count = 0;
    }
}

void
annot_counts_clear (struct annot_counts *counts)
{
  for (enum annot_counter c = 0; c < ANNOT_N_COUNTERS; c++)
    ANNOT_RELEASE (counts->of[c]);
  ANNOT_RELEASE (counts->strides);
  ANNOT_RELEASE (counts->targets);
  memset (counts->by_rank, 0, sizeof counts->by_rank);
}
