/* SPDX-License-Identifier: MIT */
/* The outer stage: all that lies below the first-level caches.  The levels are
   neither inclusive nor exclusive: each keeps every line that it is asked
   for.  */

#include "simulating/batch.h"

#include "simulating/timeline.h"

/* Count REQUESTS, and return how many were not the prefetcher's.  */
static uint64_t
count (const struct annot_batch *batch, enum annot_counter counter,
       const annot_requests *requests)
{
  static const enum annot_context_counter in_context[ANNOT_N_COUNTERS] = {
    [ANNOT_COUNT_L1_MISSES] = ANNOT_IN_D1_MISSES,
    [ANNOT_COUNT_L2_MISSES] = ANNOT_IN_L2_MISSES,
    [ANNOT_COUNT_LL_MISSES] = ANNOT_IN_LL_MISSES,
    [ANNOT_COUNT_TLB_MISSES] = ANNOT_IN_TLB_MISSES,
    [ANNOT_COUNT_PAGE_WALKS] = ANNOT_IN_PAGE_WALKS,
  };
  if (batch->call_stack)
    annot_count_in_contexts (batch, in_context[counter], requests);

  uint64_t *counts = batch->counts->of[counter].at;
  counts[0] = 0;
  for (size_t i = 0, end = requests->count; i < end; i++)
    counts[requests->at[i].id]++;
  return requests->count - counts[0];
}

/* classify.c and notes.c see to the other ids that they count for.  */
static void
mark_accesses (const struct annot_batch *batch)
{
  struct annot_usage *usage = &batch->counts->used_accesses;
  const annot_requests *data = &batch->core->data,
                       *fetches = &batch->misses->fetches;
  if (!annot_usage_expect (usage,
                           batch->data_events + data->count + fetches->count,
                           batch->code->accesses.count))
    return;
  for (size_t i = 0; i < batch->data_events; i++)
    annot_usage_mark (usage, batch->data[i].access);
  for (size_t i = 0; i < data->count; i++)
    annot_usage_mark (usage, data->at[i].id);
  for (size_t i = 0; i < fetches->count; i++)
    annot_usage_mark (usage, fetches->at[i].id);
}

/* Leave in REQUESTS those that miss in CACHE.  */
static void
keep_misses (const struct annot_cache *cache, annot_requests *requests)
{
  requests->count
      = annot_cache_pass (cache, requests->at, requests->count, requests->at);
}

/* In a sampling build, CACHE is stale after a gap, and misses are doubtful
   until they have replaced all its lines.  Account for MISSES, of which COUNTED
   were not the prefetcher's.  WHICH identifies CACHE.  */
static void
warm (const struct annot_batch *batch, enum annot_slow_cache which,
      const struct annot_cache *cache, const annot_requests *misses,
      uint64_t counted)
{
  uint64_t *stale = &batch->core->stale_lines[which];
  if (batch->is_in_gap)
    *stale = (uint64_t)cache->sets * cache->ways;
  uint64_t replaced = misses->count < *stale ? misses->count : *stale;
  if (replaced)
    batch->counts->sampling.doubtful[which]
        += counted * replaced / misses->count;
  *stale -= replaced;
}

/* A line that is in D1 is taken to have its page in the TLB.  */
static void
translate (const struct annot_batch *batch, struct annot_misses *missed)
{
  struct annot_core *core = batch->core;
  annot_requests *misses = &core->merged;
  misses->count = annot_cache_pass (&core->tlbs[0], core->data.at,
                                    core->data.count, misses->at);
  missed->tlb = count (batch, ANNOT_COUNT_TLB_MISSES, misses);
  if (core->tlbs[1].storage)
    keep_misses (&core->tlbs[1], misses);
  missed->walks = count (batch, ANNOT_COUNT_PAGE_WALKS, misses);
  warm (batch, ANNOT_SLOW_TLB, &core->tlbs[1], misses, missed->walks);
}

static void
find_strides (const struct annot_batch *batch)
{
  const annot_requests *misses = &batch->core->data;
  struct annot_stride *strides = batch->counts->strides.at;
  for (size_t i = 0, end = misses->count; i < end; i++)
    annot_stride_miss (&strides[misses->at[i].id], misses->at[i].address);
}

/* All that the first level asks of the next, in order.  The prefetcher's
   requests have id 0.  */
static annot_requests *
merge (const struct annot_batch *batch)
{
  struct annot_core *core = batch->core;
  bool prefetches = batch->options->machine.prefetches;
  if (!prefetches && !batch->misses->fetches.count)
    return &core->data;

  struct annot_request *out = core->merged.at;
  const struct annot_request *fetch = batch->misses->fetches.at;
  size_t fetches = batch->misses->fetches.count;
  for (size_t i = 0, end = core->data.count; i < end; i++)
    {
      struct annot_request *miss = &core->data.at[i];
      for (; fetches && fetch->position <= miss->position; fetches--)
        *out++ = *fetch++;
      *out++ = *miss;
      if (core->shares.count)
        miss->id
            = core->shares.at[miss->id - batch->code->accesses.count].access;
      if (prefetches)
        out += annot_prefetcher_miss (&core->prefetcher, miss, out);
    }
  while (fetches--)
    *out++ = *fetch++;
  core->merged.count = out - core->merged.at;
  return &core->merged;
}

static void
pass_outer_levels (const struct annot_batch *batch, annot_requests *requests,
                   struct annot_misses *missed)
{
  if (batch->core->l2.storage)
    {
      keep_misses (&batch->core->l2, requests);
      missed->l2 = count (batch, ANNOT_COUNT_L2_MISSES, requests);
      warm (batch, ANNOT_SLOW_L2, &batch->core->l2, requests, missed->l2);
    }
  struct annot_last_level *shared = batch->last_level;
  if (shared->cache.storage && requests->count)
    {
      if (!batch->is_alone)
        pthread_mutex_lock (&shared->lock);
      keep_misses (&shared->cache, requests);
      if (!batch->is_alone)
        pthread_mutex_unlock (&shared->lock);
      missed->ll = count (batch, ANNOT_COUNT_LL_MISSES, requests);
    }
  warm (batch, ANNOT_SLOW_LL, &shared->cache, requests, missed->ll);
}

bool
annot_simulate_outer (const struct annot_batch *batch)
{
  const struct annot_machine *machine = &batch->options->machine;
  struct annot_core *core = batch->core;
  core->data.count = 0;
  if (!annot_counts_reserve_accesses (batch->counts, batch->code)
      || (machine->profiles_accesses && !annot_simulate_data (batch))
      || (batch->call_stack && !annot_follow_contexts (batch))
      || (machine->follows_paths && !annot_follow_paths (batch))
      || !ANNOT_RESERVE (core->merged,
                         batch->misses->fetches.count + 2 * core->data.count))
    return false;

  mark_accesses (batch);
  if (!machine->counts_like_cachegrind)
    find_strides (batch);
  if (!annot_read_notes (batch))
    return false;

  uint64_t d1_misses = count (batch, ANNOT_COUNT_L1_MISSES, &core->data);
  struct annot_misses missed = { .l1 = d1_misses
                                       + count (batch, ANNOT_COUNT_L1_MISSES,
                                                &batch->misses->fetches) };
  if (core->tlbs[0].storage)
    translate (batch, &missed);
  pass_outer_levels (batch, merge (batch), &missed);

  const uint64_t readings[] = {
    [ANNOT_GAUGE_EVENTS] = batch->end - batch->first,
    [ANNOT_GAUGE_MISPREDICTS] = batch->misses->mispredicts.count,
    [ANNOT_GAUGE_D1_MISSES] = d1_misses,
    [ANNOT_GAUGE_L2_MISSES] = missed.l2,
    [ANNOT_GAUGE_LL_MISSES] = missed.ll,
    [ANNOT_GAUGE_MEMORY_STALL_CYCLES] = annot_stall_cycles (machine, &missed),
  };
  return annot_settle_shares (batch) && annot_record_time (batch, readings);
}
