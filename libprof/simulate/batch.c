/* SPDX-License-Identifier: MIT */
/* Running a batch through the models, and all that lies below the first level.
   The levels are neither inclusive nor exclusive: each keeps what passes.  */

#include "simulate/batch.h"

static void
count (const struct annot_batch *batch, enum annot_counter counter,
       const annot_requests *requests)
{
  uint64_t *counts = batch->counts->of[counter].at;
  for (size_t i = 0, end = requests->count; i < end; i++)
    counts[requests->at[i].id]++;
}

/* Leave in REQUESTS those that miss in CACHE.  */
static void
keep_misses (const struct annot_cache *cache, annot_requests *requests)
{
  requests->count
      = annot_cache_pass (cache, requests->at, requests->count, requests->at);
}

/* A line that is in D1 is taken to have its page in the TLB.  */
static void
translate (const struct annot_batch *batch)
{
  struct annot_core *core = batch->core;
  annot_requests *misses = &core->merged;
  misses->count = annot_cache_pass (&core->tlbs[0], core->data.at,
                                    core->data.count, misses->at);
  count (batch, ANNOT_COUNT_TLB_MISSES, misses);
  if (core->tlbs[1].lines)
    keep_misses (&core->tlbs[1], misses);
  count (batch, ANNOT_COUNT_PAGE_WALKS, misses);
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
merge (struct annot_core *core, bool prefetches)
{
  if (!prefetches && !core->fetches.count)
    return &core->data;

  struct annot_request *out = core->merged.at;
  size_t fetch = 0;
  for (size_t i = 0; i < core->data.count; i++)
    {
      struct annot_request miss = core->data.at[i];
      while (fetch < core->fetches.count
             && core->fetches.at[fetch].time <= miss.time)
        *out++ = core->fetches.at[fetch++];
      *out++ = miss;
      if (prefetches)
        out += annot_prefetcher_miss (&core->prefetcher, &miss, out);
    }
  while (fetch < core->fetches.count)
    *out++ = core->fetches.at[fetch++];
  core->merged.count = out - core->merged.at;
  return &core->merged;
}

static void
pass_outer_levels (const struct annot_batch *batch, annot_requests *requests)
{
  if (batch->core->l2.lines)
    {
      keep_misses (&batch->core->l2, requests);
      count (batch, ANNOT_COUNT_L2_MISSES, requests);
    }
  struct annot_last_level *shared = batch->last_level;
  if (shared->cache.lines && requests->count)
    {
      if (!batch->is_alone)
        pthread_mutex_lock (&shared->lock);
      keep_misses (&shared->cache, requests);
      if (!batch->is_alone)
        pthread_mutex_unlock (&shared->lock);
      count (batch, ANNOT_COUNT_LL_MISSES, requests);
    }
}

bool
annot_simulate (const struct annot_batch *batch)
{
  const struct annot_machine *machine = &batch->options->machine;
  struct annot_core *core = batch->core;
  core->fetches.count = core->data.count = 0;
  if (!annot_counts_reserve (batch->counts, batch->code)
      || !annot_simulate_control (batch)
      || (machine->profiles_accesses && !annot_simulate_data (batch))
      || !ANNOT_RESERVE (core->merged,
                         core->fetches.count + 2 * core->data.count))
    return false;

  count (batch, ANNOT_COUNT_L1_MISSES, &core->fetches);
  count (batch, ANNOT_COUNT_L1_MISSES, &core->data);
  if (!machine->counts_like_cachegrind)
    find_strides (batch);
  if (core->tlbs[0].lines)
    translate (batch);
  pass_outer_levels (batch, merge (core, machine->prefetches));
  return true;
}
