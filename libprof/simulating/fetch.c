/* SPDX-License-Identifier: MIT */
/* Counting the runs of the control stream, and fetching their code.  */

#include "simulating/batch.h"

/* Use the lines of FETCH from *TIME on, and return whether any was missing.  */
static bool
misses (const struct annot_core *core, const struct annot_fetch *fetch,
        uint64_t *time)
{
  bool missed = false;
  for (uint32_t n = 0; n < fetch->lines; n++, ++*time)
    if (!annot_code_cache_hit (&core->code_cache, fetch->first_line + n, *time))
      {
        annot_code_cache_fill (&core->code_cache, fetch->first_line + n,
                               (fetch->address >> core->icache.line_shift) + n,
                               *time);
        missed = true;
      }
  return missed;
}

/* Fetch the run of the event at INDEX and TIME, one instruction at a time.  */
static __attribute__ ((noinline)) bool
fetch_run (const struct annot_batch *batch, size_t index, uint64_t time)
{
  const struct annot_code *code = batch->code;
  const struct annot_core *core = batch->core;
  uint32_t id = batch->control[index];
  const struct annot_run_details *run = &code->details.at[id];
  /* It will be, unless it pushes out one of its own lines.  */
  if (run->has_bundle)
    core->code_cache.is_present[code->lines.at[id]] = true;

  annot_requests *missed = &batch->misses->fetches;
  for (uint32_t i = 0; i < run->fetches; i++)
    {
      const struct annot_fetch *fetch = &code->fetches.at[run->first_fetch + i];
      if (!(batch->options->filter
                ? misses (core, fetch, &time)
                : annot_cache_access (&core->icache, fetch->address,
                                      fetch->bytes)))
        continue;
      if (!ANNOT_RESERVE (*missed, missed->count + 1))
        return false;
      missed->at[missed->count++]
          = (struct annot_request){ fetch->address, fetch->id, index + 1,
                                    fetch->bytes, .is_fetch = true };
    }
  return true;
}

/* Have the cache of CORE take in all of CODE.  */
static bool
update_cache (struct annot_core *core, const struct annot_code *code)
{
  if (!ANNOT_RESERVE (core->presences, code->first_memberships.count)
      || !ANNOT_RESERVE (core->last_uses, code->first_memberships.count))
    return false;
  core->presences.at[ANNOT_IDLE_LINE] = true;
  core->code_cache.is_present = core->presences.at;
  core->code_cache.last_use = core->last_uses.at;
  core->code_cache.first_membership = code->first_memberships.at;
  core->code_cache.memberships = code->memberships.at;
  return true;
}

static void
mark_runs (const struct annot_batch *batch)
{
  struct annot_usage *usage = &batch->counts->used_runs;
  if (annot_usage_expect (usage, batch->end - batch->first,
                          batch->code->details.count))
    for (size_t i = batch->first; i < batch->end; i++)
      annot_usage_mark (usage, batch->control[i]);
}

bool
annot_fetch_runs (const struct annot_batch *batch)
{
  struct annot_core *core = batch->core;
  batch->misses->fetches.count = 0;
  if (!update_cache (core, batch->code))
    return false;
  mark_runs (batch);

  /* Copies that can stay in registers.  */
  const struct annot_code_cache cache = core->code_cache;
  const uint32_t *events = batch->control, *lines = batch->code->lines.at;
  uint64_t *executions = batch->counts->of[ANNOT_COUNT_EXECUTIONS].at;
  uint64_t time = core->code_time, step = batch->code->most_line_uses;
  core->code_time += (batch->end - batch->first) * step;

  bool ok = true;
#pragma GCC unroll 4
  for (size_t i = batch->first, end = batch->end; i < end; i++)
    {
      uint32_t id = events[i];
      executions[id]++;
      if (!annot_code_cache_hit (&cache, lines[id], time))
        ok &= fetch_run (batch, i, time);
      time += step;
    }
  return ok;
}
