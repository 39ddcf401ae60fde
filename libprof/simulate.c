/* SPDX-License-Identifier: MIT */
/* Running a batch of events through the models, in three tight loops:

     control events -> predictors, instruction cache -> misses \
                                                                 last level
     data events    -> data cache --------------------> misses /

   The last loop takes the two lists of misses in the program's order.  */

#include "simulate.h"

#include <string.h>

static bool
restart_cache (struct annot_cache *cache,
               const struct annot_cache_geometry *geometry)
{
  size_t bytes = annot_cache_bytes (geometry);
  uint64_t *storage
      = cache->lines ? memset (cache->lines, 0, bytes) : annot_map (bytes);
  *cache = annot_cache_make (geometry, storage);
  return storage;
}

bool
annot_core_start (struct annot_core *core, const struct annot_options *options)
{
  core->predictor = (struct annot_predictor){ 0 };
  memset (core->newest_lines, 0, sizeof core->newest_lines);
  core->filters_lines = annot_can_filter (options, ANNOT_ICACHE);
  return restart_cache (&core->icache, &options->machine.caches[ANNOT_ICACHE])
         && restart_cache (&core->dcache,
                           &options->machine.caches[ANNOT_DCACHE]);
}

static inline bool
are_newest (const struct annot_core *core, const uint32_t lines[2])
{
  return !((core->newest_lines[lines[0] % ANNOT_FILTER_SETS] ^ lines[0])
           | (core->newest_lines[lines[1] % ANNOT_FILTER_SETS] ^ lines[1]));
}

static inline bool
fetch_run (const struct annot_batch *batch, const struct annot_run_details *run,
           size_t event)
{
  struct annot_core *core = batch->core;
  if (!ANNOT_RESERVE (core->fetch_misses,
                      core->fetch_misses.count + run->fetches))
    return false;

  const struct annot_fetch *fetch = batch->code->fetches.at + run->first_fetch;
  for (uint32_t left = run->fetches; left--; fetch++)
    {
      if (core->filters_lines)
        {
          uint32_t line = fetch->lines[0];
          do
            core->newest_lines[line % ANNOT_FILTER_SETS] = line;
          while (line++ != fetch->lines[1]);
        }
      if (annot_cache_access (&core->icache, fetch->address, fetch->bytes))
        core->fetch_misses.at[core->fetch_misses.count++] = (struct annot_miss){
          fetch->address, &batch->counts->instructions.at[fetch->instruction],
          fetch->bytes, event + 1
        };
    }
  return true;
}

/* Whatever the control event at index EVENT needs beyond a prediction.  */
static __attribute__ ((noinline)) bool
simulate_details (const struct annot_batch *batch, size_t event)
{
  uint32_t id = batch->area->control[event];
  const struct annot_run_details *run = &batch->code->details.at[id];
  if (!run->is_indirect)
    return fetch_run (batch, run, event);

  uint64_t target = batch->area->targets[event];
  batch->counts->runs.at[id].mispredicts += annot_predict_target (
      &batch->core->predictor, run->branch_address, target);
  return !run->is_call
         || annot_counts_add_target (
             batch->counts, (struct annot_target_count){ target, 1, id });
}

static bool
simulate_control (const struct annot_batch *batch)
{
  const uint32_t *events = batch->area->control;
  const struct annot_run *runs = batch->code->runs.at;
  struct annot_run_counts *counts = batch->counts->runs.at;
  struct annot_core *core = batch->core;
  uint32_t history = core->predictor.history;
  bool ok = true;

  size_t end = annot_control_index (batch->to.control);
  for (size_t i = annot_control_index (batch->from.control); i < end; i++)
    {
      uint32_t id = events[i];
      counts[id].executions++;
      counts[id].mispredicts
          += annot_predict (&core->predictor, &history, runs[id].outcome);
      if (__builtin_expect (!are_newest (core, runs[id].lines), 0))
        ok &= simulate_details (batch, i);
    }
  core->predictor.history = history;
  return ok;
}

static bool
simulate_data (const struct annot_batch *batch)
{
  const struct annot_access *accesses = batch->code->accesses.at;
  struct annot_access_counts *counts = batch->counts->accesses.at;
  struct annot_core *core = batch->core;
  const struct annot_cache dcache = core->dcache;

  size_t end = annot_data_index (batch->to.data);
  for (size_t i = annot_data_index (batch->from.data); i < end; i++)
    {
      const struct annot_data_event *event = &batch->area->data[i];
      uint32_t id = event->access;
      counts[id].events++;
      do
        {
          uint64_t address = event->address + accesses[id].displacement;
          if (!annot_cache_access (&dcache, address, accesses[id].bytes))
            continue;
          if (!ANNOT_RESERVE (core->data_misses, core->data_misses.count + 1))
            return false;
          core->data_misses.at[core->data_misses.count++] = (struct annot_miss){
            address, &counts[id].misses, accesses[id].bytes,
            annot_control_index (event->control_cursor)
          };
        }
      while (accesses[id++].is_followed);
    }
  return true;
}

static void
simulate_last_level (struct annot_core *core, struct annot_last_level *shared)
{
  const struct annot_cache cache = shared->cache;
  const struct annot_miss *fetch = core->fetch_misses.at;
  const struct annot_miss *data = core->data_misses.at;
  const struct annot_miss *fetch_end = fetch + core->fetch_misses.count;
  const struct annot_miss *data_end = data + core->data_misses.count;

  pthread_mutex_lock (&shared->lock);
  while (fetch < fetch_end || data < data_end)
    {
      const struct annot_miss *miss
          = fetch < fetch_end && (data == data_end || fetch->time <= data->time)
                ? fetch++
                : data++;
      miss->counts->first_level++;
      miss->counts->last_level
          += annot_cache_access (&cache, miss->address, miss->bytes);
    }
  pthread_mutex_unlock (&shared->lock);
  core->fetch_misses.count = core->data_misses.count = 0;
}

bool
annot_simulate (const struct annot_batch *batch)
{
  if (!annot_counts_reserve (batch->counts, batch->code))
    return false;
  bool ok = simulate_control (batch);
  ok &= simulate_data (batch);
  simulate_last_level (batch->core, batch->last_level);
  return ok;
}
