/* SPDX-License-Identifier: MIT */
/* Opening and closing the windows of a sampling build.  */

#include <sys/param.h>

#include "cpu.h"
#include "process/thread.h"
#include "process/worker.h"

enum
{
  /* Whether a thread has run long enough to be sampled is checked after this
     many ticks, or after one in GROWTH of those so far.  */
  WHOLE_TICKS = 1 << 16,
  WHOLE_GROWTH = 16,
  COUNTING_TICKS = 1 << 15,
  /* About a million instructions, after which the first-level caches and the
     predictor's history owe nothing to the window before.  */
  WARMING_TICKS = 2 * COUNTING_TICKS,
  FIRST_WEIGHT = 4,
  WINDOWS_PER_DOUBLING = 16,
  /* Probes then run for one tick in 85.  */
  MAX_DOUBLINGS = 6
};

/* A number that looks random, for the Nth window.  */
static uint64_t
scatter (uint64_t n)
{
  const uint64_t factor = UINT64_C (0x9e3779b97f4a7c15);
  n *= factor;
  return (n ^ n >> 32) * factor >> 16;
}

/* Return the ticks from the last window to that of the next period.  */
static uint64_t
start_period (struct annot_sampler *sampler)
{
  uint64_t doublings = sampler->windows / WINDOWS_PER_DOUBLING;
  sampler->weight = FIRST_WEIGHT
                    << (doublings < MAX_DOUBLINGS ? doublings : MAX_DOUBLINGS);
  uint64_t idle = (sampler->weight - 1) * COUNTING_TICKS - WARMING_TICKS;
  uint64_t before = scatter (sampler->windows) % idle;
  uint64_t gap = sampler->ticks_left + before;
  sampler->ticks_left = idle - before;
  return gap;
}

/* Move SAMPLER on to its next stage, and return the ticks of that stage.  */
static uint64_t
next_stage (struct annot_sampler *sampler)
{
  switch (sampler->stage)
    {
    case ANNOT_GAP:
      sampler->stage = ANNOT_WARMING;
      sampler->windows++;
      return WARMING_TICKS;
    case ANNOT_WARMING:
      sampler->stage = ANNOT_COUNTING;
      return COUNTING_TICKS;
    default:
      sampler->stage = ANNOT_GAP;
      return start_period (sampler);
    }
}

bool
annot_scale_windows (struct annot_thread *thread, uint64_t weight)
{
  const struct annot_code *code = &annot_process.code;
  struct annot_counts *windows = &thread->window_counts;
  if (!windows->of[ANNOT_COUNT_EXECUTIONS].at)
    return true;
  if (!annot_counts_reserve (windows, code)
      || !annot_counts_reserve (&thread->counts, code))
    return false;
  thread->counts.sampling.skipped_instructions
      += (weight - 1) * annot_counts_instructions (windows, code);
  return annot_counts_move (&thread->counts, windows, code, weight);
}

/* Whatever tracks lines or trees has to see every event.  */
static bool
may_sample (const struct annot_process *process)
{
  const struct annot_options *options = &process->options;
  return options->samples && !process->announces_all && !process->code.has_trees
         && !options->machine.classifies_misses
         && !options->machine.draws_miss_curve;
}

static bool
has_run_long (const struct annot_thread *thread)
{
  const struct annot_code *code = &annot_process.code;
  return annot_counts_instructions (&thread->counts, code)
             + annot_counts_instructions (&thread->ignored_counts, code)
         > annot_process.options.sample_after;
}

/* Move THREAD on to its next stage, and return the length of that.  */
static int64_t
turn (struct annot_thread *thread)
{
  struct annot_process *process = &annot_process;
  struct annot_sampler *sampler = &thread->sampler;
  bool is_whole = sampler->stage == ANNOT_WHOLE;
  if (process->phase == ANNOT_GIVEN_UP)
    {
      sampler->stage = ANNOT_GAP;
      return INT64_MAX;
    }
  if (process->phase == ANNOT_UNSTARTED
      || (is_whole && may_sample (process) && !has_run_long (thread)))
    {
      uint64_t ticks = MAX (WHOLE_TICKS, sampler->whole_ticks / WHOLE_GROWTH);
      sampler->whole_ticks += ticks;
      return (int64_t)ticks;
    }

  uint64_t weight = sampler->weight;
  int64_t ticks = INT64_MAX;
  if (may_sample (process))
    ticks = (int64_t)next_stage (sampler);
  else
    *sampler = (struct annot_sampler){ 0 };

  sampler->has_counted |= sampler->stage != ANNOT_WHOLE && process->is_counting;
  if (sampler->stage == ANNOT_WARMING && process->is_counting)
    thread->counts.sampling.windows++;
  if (sampler->weight != weight
      && !(annot_worker_finish () && annot_scale_windows (thread, weight)))
    process->ran_out_of_memory = true;
  return ticks;
}

void
annot_restart_windows (bool only_idle)
{
  if (!may_sample (&annot_process))
    return;
  for (struct annot_thread *t = annot_process.threads; t; t = t->next)
    {
      if (only_idle && t->sampler.has_counted)
        continue;
      if (!annot_scale_windows (t, t->sampler.weight))
        annot_process.ran_out_of_memory = true;
      annot_counts_clear (&t->ignored_counts);
      t->sampler = (struct annot_sampler){ 0 };
      t->area.light_ticks = t->area.probed_ticks = 0;
    }
}

/* Called by annot_turn_entry.  */
void
annot_turn (void)
{
  struct annot_area *area = annot_own_area ();
  struct annot_visit visit;
  if (!annot_enter (&visit))
    {
      /* libprof itself has reached probed code.  Let that go on.  */
      area->probed_ticks = 1;
      return;
    }

  struct annot_thread *thread = visit.thread;
  annot_empty_streams (&visit, thread->sampler.stage != ANNOT_WHOLE);
  pthread_rwlock_rdlock (&annot_process.lock);
  int64_t ticks = turn (thread);
  bool is_gap = thread->sampler.stage == ANNOT_GAP;
  area->light_ticks = is_gap ? ticks : 0;
  area->probed_ticks = is_gap ? 0 : ticks;
  pthread_rwlock_unlock (&annot_process.lock);
  annot_leave (&visit);
}
