/* SPDX-License-Identifier: MIT */
/* Sharing the stages of simulation among cores.  */

#include "simulating/pipeline.h"

#include "base/kernel.h"

static bool
is_ready (const struct annot_pipeline *pipeline, enum annot_batch_stage stage)
{
  unsigned done = pipeline->done[stage];
  return stage == ANNOT_OUTER_STAGE
             ? done != pipeline->done[ANNOT_CONTROL_STAGE]
                   && done != pipeline->done[ANNOT_D1_STAGE]
             : done != pipeline->posted;
}

/* Take the next batch through STAGE and return true, if that can be done now.
   A worker cannot use the C library's locks, so it leaves a shared last level
   to the program's threads.  */
static bool
step (struct annot_pipeline *pipeline, enum annot_batch_stage stage,
      bool is_worker)
{
  if (!is_ready (pipeline, stage)
      || atomic_exchange (&pipeline->is_busy[stage], true))
    return false;

  struct annot_batch *batch
      = &pipeline->batches[pipeline->done[stage] % ANNOT_BUFFERS];
  bool steps = is_ready (pipeline, stage)
               && (stage != ANNOT_OUTER_STAGE || !is_worker || batch->is_alone);
  if (steps && !annot_simulate_stage (batch, stage))
    pipeline->has_failed = true;
  pipeline->done[stage] += steps;
  pipeline->is_busy[stage] = false;
  pipeline->steps++;
  if (pipeline->sleepers)
    annot_wake (&pipeline->steps);
  return steps;
}

/* Each thread prefers another stage, so that a stage's tables seldom move from
   one core's caches to another's.  D1's are the smallest, and so the program's
   thread prefers that, as does the last worker.  */

void
annot_pipeline_serve (struct annot_pipeline *pipeline, unsigned worker)
{
  static const enum annot_batch_stage stages[ANNOT_N_STAGES]
      = { ANNOT_CONTROL_STAGE, ANNOT_OUTER_STAGE, ANNOT_D1_STAGE };
  for (unsigned tries = 0; tries < ANNOT_N_STAGES;)
    tries = step (pipeline, stages[(worker + tries) % ANNOT_N_STAGES], true)
                ? 0
                : tries + 1;
}

/* Work, or else sleep, until the first COUNT batches have been simulated.  */
static void
help_until (struct annot_pipeline *pipeline, unsigned count)
{
  for (unsigned steps = pipeline->steps;
       (int)(count - pipeline->done[ANNOT_OUTER_STAGE]) > 0;
       steps = pipeline->steps)
    if (!step (pipeline, ANNOT_D1_STAGE, false)
        && !step (pipeline, ANNOT_OUTER_STAGE, false)
        && !step (pipeline, ANNOT_CONTROL_STAGE, false))
      {
        pipeline->sleepers++;
        annot_wait_while (&pipeline->steps, steps, NULL);
        pipeline->sleepers--;
      }
}

unsigned
annot_pipeline_post (struct annot_pipeline *pipeline,
                     const struct annot_batch *batch)
{
  struct annot_batch rest = *batch;
  annot_take_time (&rest);
  for (bool is_last = false; !is_last;)
    {
      unsigned index = pipeline->posted % ANNOT_BUFFERS;
      is_last = annot_split_batch (&rest, &pipeline->batches[index]);
      pipeline->batches[index].misses = &pipeline->misses[index];
      help_until (pipeline, ++pipeline->posted - (ANNOT_BUFFERS - 1));
    }
  return pipeline->posted - pipeline->done[ANNOT_OUTER_STAGE];
}

bool
annot_pipeline_finish (struct annot_pipeline *pipeline)
{
  help_until (pipeline, pipeline->posted);
  return !pipeline->has_failed;
}
