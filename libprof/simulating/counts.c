/* SPDX-License-Identifier: MIT */
/* What a thread has counted.  */

#include "simulating/counts.h"

#include <string.h>
#include <sys/param.h>

static bool
is_for_runs (enum annot_counter counter)
{
  return counter < ANNOT_COUNT_EVENTS;
}

static size_t
ids_of (const struct annot_code *code, bool of_runs)
{
  return of_runs ? code->details.count : code->accesses.count;
}

static bool
reserve (struct annot_counts *counts, const struct annot_code *code,
         bool for_runs)
{
  for (enum annot_counter c = 0; c < ANNOT_N_COUNTERS; c++)
    if (is_for_runs (c) == for_runs
        && !ANNOT_RESERVE (counts->of[c], ids_of (code, for_runs)))
      return false;
  return true;
}

bool
annot_counts_reserve_runs (struct annot_counts *counts,
                           const struct annot_code *code)
{
  return reserve (counts, code, true);
}

bool
annot_counts_reserve_accesses (struct annot_counts *counts,
                               const struct annot_code *code)
{
  return reserve (counts, code, false)
         && ANNOT_RESERVE (counts->strides, code->accesses.count);
}

bool
annot_counts_reserve (struct annot_counts *counts,
                      const struct annot_code *code)
{
  return annot_counts_reserve_runs (counts, code)
         && annot_counts_reserve_accesses (counts, code);
}

/* Some ids of one series, which are being added up.  */
struct chunk
{
  bool is_of_runs;
  size_t first, end;
};

static bool
add_values (struct annot_counts *into, const struct annot_values *more,
            size_t id, uint64_t weight)
{
  if (!ANNOT_RESERVE (into->values, id + 1))
    return false;
  struct annot_values *all = &into->values.at[id];
  annot_vote_merge (&all->commonest, &more->commonest, weight);
  all->count += weight * more->count;
  all->powers_of_2 += weight * more->powers_of_2;
  all->quotients_0 += weight * more->quotients_0;
  all->quotients_1 += weight * more->quotients_1;
  return true;
}

/* Here and below, a page that has only zeros is not written to, and so is
   never given memory.  */
static bool
add_chunk (struct annot_counts *into, const struct annot_counts *from,
           struct chunk chunk, uint64_t weight)
{
  for (enum annot_counter c = 0; c < ANNOT_N_COUNTERS; c++)
    if (is_for_runs (c) == chunk.is_of_runs)
      for (size_t id = chunk.first; id < chunk.end; id++)
        if (from->of[c].at[id])
          into->of[c].at[id] += weight * from->of[c].at[id];

  for (size_t id = chunk.first; id < chunk.end && !chunk.is_of_runs; id++)
    {
      if (from->of[ANNOT_COUNT_L1_MISSES].at[id])
        annot_vote_merge (&into->strides.at[id].bytes,
                          &from->strides.at[id].bytes, weight);
      const struct annot_values *values = annot_values_of (from, id);
      if (values && !add_values (into, values, id, weight))
        return false;
    }
  return true;
}

static bool
add_series (struct annot_counts *into, const struct annot_counts *from,
            const struct annot_code *code, bool of_runs, uint64_t weight)
{
  const struct annot_usage *used
      = of_runs ? &from->used_runs : &from->used_accesses;
  struct annot_usage *usage = of_runs ? &into->used_runs : &into->used_accesses;
  size_t ids = ids_of (code, of_runs);
  bool ok = true;
  for (size_t id = 0; id < ids; id += ANNOT_CHUNK_IDS)
    if (annot_usage_has (used, id))
      {
        if (annot_usage_expect (usage, 1, ids))
          annot_usage_mark (usage, id);
        struct chunk chunk = { of_runs, id, MIN (id + ANNOT_CHUNK_IDS, ids) };
        ok &= add_chunk (into, from, chunk, weight);
      }
  return ok;
}

bool
annot_counts_move (struct annot_counts *into, struct annot_counts *from,
                   const struct annot_code *code, uint64_t weight)
{
  bool ok = add_series (into, from, code, true, weight);
  ok &= add_series (into, from, code, false, weight);
  for (size_t i = 0; i < sizeof from->by_rank / sizeof *from->by_rank; i++)
    into->by_rank[i] += weight * from->by_rank[i];
  into->sampling.windows += from->sampling.windows;
  into->sampling.skipped_instructions += from->sampling.skipped_instructions;
  for (enum annot_slow_cache i = 0; i < ANNOT_N_SLOW_CACHES; i++)
    into->sampling.doubtful[i] += weight * from->sampling.doubtful[i];

  for (enum annot_bag_id bag = 0; bag < ANNOT_N_BAGS; bag++)
    ok &= annot_bag_add_all (&into->bags[bag], &from->bags[bag], weight);
  annot_counts_clear (from);
  return ok;
}

uint64_t
annot_counts_instructions (const struct annot_counts *counts,
                           const struct annot_code *code)
{
  const uint64_t *executions = counts->of[ANNOT_COUNT_EXECUTIONS].at;
  size_t runs = counts->of[ANNOT_COUNT_EXECUTIONS].capacity;
  uint64_t sum = 0;
  for (size_t id = 0; id < runs && id < code->details.count; id++)
    if (!annot_usage_has (&counts->used_runs, id))
      id += ANNOT_CHUNK_IDS - 1;
    else if (executions[id])
      sum += executions[id] * code->instructions.at[id];
  return sum;
}

void
annot_counts_forget (struct annot_counts *counts,
                     const struct annot_function *function)
{
  const struct annot_function_entry *entry = function->entry;
  for (uint32_t id = function->first_access; id < function->first_instruction;
       id++)
    if (counts->of[ANNOT_COUNT_L1_MISSES].at[id])
      counts->strides.at[id].bytes.count = 0;
  for (uint32_t id = function->first_access;
       id < function->first_instruction + entry->instructions; id++)
    if (annot_values_of (counts, id))
      counts->values.at[id] = (struct annot_values){ 0 };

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
annot_counts_empty_bags (struct annot_counts *counts)
{
  for (enum annot_bag_id bag = 0; bag < ANNOT_N_BAGS; bag++)
    ANNOT_RELEASE (counts->bags[bag]);
}

void
annot_counts_clear (struct annot_counts *counts)
{
  for (enum annot_counter c = 0; c < ANNOT_N_COUNTERS; c++)
    ANNOT_RELEASE (counts->of[c]);
  ANNOT_RELEASE (counts->strides);
  ANNOT_RELEASE (counts->values);
  annot_usage_clear (&counts->used_runs);
  annot_usage_clear (&counts->used_accesses);
  annot_counts_empty_bags (counts);
  memset (counts->by_rank, 0, sizeof counts->by_rank);
  counts->sampling = (struct annot_sampling){ 0 };
}
