/* SPDX-License-Identifier: MIT */
/* Taking a batch, which is some consecutive events of one thread, through the
   models.  Each cache is a tight loop over a list of requests, and leaves the
   list of those that missed:

      control stage                  outer stage
     control events -> predictors, I1 ---------+
                                               +-> L2 -> last level
     data events -> D1 -+-> prefetcher --------+
      D1 stage          +-> TLBs, strides

   The outer stage also follows the frame events, and counts what has missed by
   calling context.

   The lists are merged in the program's order, so no count depends on where one
   batch ends and the next begins.  The three stages share no state, and so can
   work on different batches at once.  */
#ifndef ANNOT_SIMULATING_BATCH_H
#define ANNOT_SIMULATING_BATCH_H

#include "recording/area.h"
#include "simulating/counts.h"
#include "simulating/core.h"

struct annot_batch
{
  /* The batch has the events of CONTROL from the index FIRST up to END, and the
     data and frame events that were recorded among them.  */
  const uint32_t *control;
  const uint64_t *targets;
  size_t first, end;
  struct annot_data_event *data;
  size_t data_events;
  const struct annot_frame_event *frames;
  size_t frame_events;

  const struct annot_options *options;
  const struct annot_code *code;
  struct annot_core *core;
  struct annot_last_level *last_level;
  struct annot_counts *counts;
  annot_bag *blocks; /* Null, or where all count, in a window or not.  */
  bool is_in_gap;    /* Between the windows of a sampling build.  */
  bool is_alone;     /* No other thread can reach the last level.  */
  uint64_t time;     /* See timeline.h.  */

  /* Null under contexts=no.  Each event counts WEIGHT times in its tree.  */
  struct annot_call_stack *call_stack;
  uint64_t weight;

  struct annot_control_misses *misses;
  bool is_sifted; /* DATA has only what missed D1, or is to be kept.  */
};

enum annot_batch_stage
{
  ANNOT_CONTROL_STAGE,
  ANNOT_D1_STAGE,
  ANNOT_OUTER_STAGE,
  ANNOT_N_STAGES
};

/* Give BATCH the events of AREA between FROM and TO.  False if a cursor has
   strayed, as it can under a signal handler that libprof does not know of.  */
bool annot_find_events (struct annot_batch *batch, struct annot_area *area,
                        struct annot_cursors from, struct annot_cursors to);

/* Set the TIME of BATCH, and move the process's time past it.  */
void annot_take_time (struct annot_batch *batch);

/* Move to PIECE as much of REST as lies in one period of timeline.h.  Return
   whether that was all of REST.  */
bool annot_split_batch (struct annot_batch *rest, struct annot_batch *piece);

/* Leave to PIECE the frame events that come before the runs of REST.  Both have
   had all of them.  */
void annot_split_frames (struct annot_batch *rest, struct annot_batch *piece);

/* The rest return false if memory ran out, and some counts are missing.  */

/* Take such a PIECE through STAGE.  */
bool annot_simulate_stage (struct annot_batch *piece,
                           enum annot_batch_stage stage);

/* Give BATCH its time, split it, and take each piece through every stage.  */
bool annot_simulate (const struct annot_batch *batch);

/* fetch.c and predict.c: the control stage.  */
bool annot_fetch_runs (const struct annot_batch *batch);
bool annot_predict_runs (const struct annot_batch *batch);

/* sift.c, the D1 stage: drop the data events that hit D1.  If the filter is
   off, do nothing; data.c then tries D1.  */
void annot_sift (struct annot_batch *batch);

/* outer.c, the outer stage.  The functions below are its steps.  */
bool annot_simulate_outer (const struct annot_batch *batch);

/* data.c: fill the core's DATA with the requests that missed D1.  */
bool annot_simulate_data (const struct annot_batch *batch);

/* contexts.c: find the context at each control position, and count the
   instructions and mispredictions there.  Then count the MISSES of a cache;
   those of fetches go to the counter after COUNTER.  */
bool annot_follow_contexts (const struct annot_batch *batch);
void annot_count_in_contexts (const struct annot_batch *batch,
                              enum annot_context_counter counter,
                              const annot_requests *misses);

/* paths.c: count the paths of the events and of the core's DATA.  */
bool annot_follow_paths (const struct annot_batch *batch);

/* notes.c: act on the notes and, under data=yes, find who owns each miss.  */
bool annot_read_notes (const struct annot_batch *batch);

/* Count the traversals that CORE has open, as if they were over.  */
bool annot_end_traversals (struct annot_core *core,
                           struct annot_counts *counts);

/* shares.c: under data=yes, each miss is counted for a share, which is one id
   with one object.  Make room for the shares that the core's DATA may need.  */
bool annot_reserve_shares (const struct annot_batch *batch);

/* Give the misses in DATA the ids of their shares, from the index FIRST up to
   the control POSITION.  Return the next index.  */
size_t annot_share_out (const struct annot_batch *batch, size_t first,
                        size_t position);

/* Once the misses are counted, move the counts of the shares to the bag.  */
bool annot_settle_shares (const struct annot_batch *batch);

/* classify.c: pass the core's DATA through D1, and say why each missed.  */
bool annot_classify_misses (const struct annot_batch *batch);

#endif
