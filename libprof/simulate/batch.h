/* SPDX-License-Identifier: MIT */
/* Running a batch of a thread's events through the models.  Each step is a
   tight loop that takes a list of requests and leaves those that missed:

     control events -> predictors, I1 ---------+
                                               +-> L2 -> last level
     data events -> D1 -+-> prefetcher --------+
                        +-> TLBs, strides

   The lists are merged in the program's order, so no count depends on where
   one batch ends and the next begins.  */
#ifndef ANNOT_BATCH_H
#define ANNOT_BATCH_H

#include "area.h"
#include "counts.h"
#include "simulate/core.h"

struct annot_batch
{
  struct annot_area *area;
  struct annot_cursors from, to;
  const struct annot_options *options;
  const struct annot_code *code;
  struct annot_core *core;
  struct annot_last_level *last_level;
  struct annot_counts *counts;
  bool is_sifted; /* D1 has been tried.  */
  bool is_in_gap; /* Between the windows of a sampling build.  */
  bool is_alone;  /* No other thread can reach the last level.  */
};

/* All of these return false if memory ran out, and some counts are missing.  */

bool annot_simulate (const struct annot_batch *batch);

/* The steps.  A request's time is how many control events came before it.  */

/* sift.c: if the filter is on, cut the data events down to those that miss D1.
   This may be done ahead, while earlier batches that were sifted are being
   simulated.  */
void annot_sift (struct annot_batch *batch);

/* control.c: leave in the core's FETCHES those that missed I1.  */
bool annot_simulate_control (const struct annot_batch *batch);

/* data.c: leave in the core's DATA those that missed D1.  */
bool annot_simulate_data (const struct annot_batch *batch);

/* paths.c: count the paths of the events and of the core's DATA.  */
bool annot_follow_paths (const struct annot_batch *batch);

/* notes.c: take the notes, and share out the core's DATA among them.  */
bool annot_read_notes (const struct annot_batch *batch);

/* Count the traversals that CORE has open, as if they were over.  */
bool annot_end_traversals (struct annot_core *core,
                           struct annot_counts *counts);

/* shares.c.  Sharing out gives the core's DATA the ids of shares, from the
   index FIRST on and as far as TIME, and returns the next index.  When they
   have been counted, settling moves their counts.  */
bool annot_reserve_shares (const struct annot_batch *batch);
size_t annot_share_out (const struct annot_batch *batch, size_t first,
                        size_t time);
bool annot_settle_shares (const struct annot_batch *batch);

/* classify.c: pass the core's DATA through D1, and say why each missed.  */
bool annot_classify_misses (const struct annot_batch *batch);

#endif
