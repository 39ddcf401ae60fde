/* SPDX-License-Identifier: MIT */
/* Batches on their way through the stages of batch.h, on several cores.

   Each stage takes the batches in order and one at a time, but on whichever
   core is free.  Workers serve the pipeline all the time, and the program's
   thread joins in when it has run out of buffers.  So no core is idle whether
   the program, its branches or its misses take longest.  */
#ifndef ANNOT_SIMULATING_PIPELINE_H
#define ANNOT_SIMULATING_PIPELINE_H

#include "simulating/batch.h"

/* All zeros is empty.  The counts of batches wrap round.  */
struct annot_pipeline
{
  struct annot_batch batches[ANNOT_BUFFERS];
  struct annot_control_misses misses[ANNOT_BUFFERS];

  atomic_uint posted;
  atomic_uint done[ANNOT_N_STAGES];
  atomic_bool is_busy[ANNOT_N_STAGES];

  atomic_uint steps, sleepers; /* The sleepers wait for another step.  */
  atomic_bool has_failed;
};

/* Add BATCH, and return how many are pending.  That is fewer than
   ANNOT_BUFFERS, so the buffers after its own are free.  One thread at a time
   may do this.  */
unsigned annot_pipeline_post (struct annot_pipeline *pipeline,
                              const struct annot_batch *batch);

/* Help or wait until every batch is simulated.  False if memory ever ran
   out.  */
bool annot_pipeline_finish (struct annot_pipeline *pipeline);

/* Do the part of the worker numbered WORKER, which is below ANNOT_N_STAGES,
   until there is nothing to do at once.  */
void annot_pipeline_serve (struct annot_pipeline *pipeline, unsigned worker);

#endif
