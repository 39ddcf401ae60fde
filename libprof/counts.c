/* SPDX-License-Identifier: MIT */
/* What a thread has counted.  */

#include "counts.h"

bool
annot_counts_reserve (struct annot_counts *counts,
                      const struct annot_code *code)
{
  return ANNOT_RESERVE (counts->runs, code->runs.count)
         && ANNOT_RESERVE (counts->accesses, code->accesses.count)
         && ANNOT_RESERVE (counts->instructions, code->instructions);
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

/* Leave untouched pages so.  */
static void
add (uint64_t *sum, uint64_t more)
{
  if (more)
    *sum += more;
}

static void
add_misses (struct annot_misses *sum, struct annot_misses more)
{
  add (&sum->first_level, more.first_level);
  add (&sum->last_level, more.last_level);
}

bool
annot_counts_move (struct annot_counts *into, struct annot_counts *from,
                   const struct annot_code *code)
{
  for (size_t i = 0; i < code->runs.count; i++)
    {
      add (&into->runs.at[i].executions, from->runs.at[i].executions);
      add (&into->runs.at[i].mispredicts, from->runs.at[i].mispredicts);
    }
  for (size_t i = 0; i < code->accesses.count; i++)
    {
      add (&into->accesses.at[i].events, from->accesses.at[i].events);
      add_misses (&into->accesses.at[i].misses, from->accesses.at[i].misses);
    }
  for (size_t i = 0; i < code->instructions; i++)
    add_misses (&into->instructions.at[i], from->instructions.at[i]);

  bool ok = true;
  for (size_t i = 0; i < from->targets.capacity; i++)
    if (from->targets.at[i].run)
      ok &= annot_counts_add_target (into, from->targets.at[i]);
  annot_counts_clear (from);
  return ok;
}

void
annot_counts_clear (struct annot_counts *counts)
{
  ANNOT_RELEASE (counts->runs);
  ANNOT_RELEASE (counts->accesses);
  ANNOT_RELEASE (counts->instructions);
  ANNOT_RELEASE (counts->targets);
}
