/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From a profile to the results that every report shows.  */
#ifndef ANNOT_ANALYSIS_QUERY_H
#define ANNOT_ANALYSIS_QUERY_H

#include "analysis/results/results.h"
#include "format/threads.h"

/* What to rank, and by what.  */
struct annot_query
{
  enum annot_grouping grouping;
  const char *sort; /* The name of a count, or null for the usual cost.  */

  /* Each of these that is not null leaves some sites out.  The first two may be
     any part of the name, in the site or in a call that it was inlined
     through.  */
  const char *function, *file, *kind;

  /* What annot_apply_selection has left in the profile.  */
  struct annot_thread_filter selection;
};

/* Compute RESULTS from the settled PROFILE, in its arena.  Fails if a total
   overflows, or if PROFILE lacks the count to sort by.  */
bool annot_answer_query (struct annot_results *results,
                         const struct annot_profile *profile,
                         const struct annot_query *query,
                         struct annot_error *error);

/* The selected sites of RESULTS, gathered by any GROUPING.  */
struct annot_ranking annot_group (const struct annot_results *results,
                                  enum annot_grouping grouping);

/* The count of an op that is called NAME, or ANNOT_KEY_OTHER.  */
enum annot_key annot_count_named (const char *name);

#endif
