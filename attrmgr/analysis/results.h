/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What every report shows: a profile's totals, and its sites in rank order.  */
#ifndef ANNOT_ANALYSIS_RESULTS_H
#define ANNOT_ANALYSIS_RESULTS_H

#include "analysis/sites.h"

enum annot_grouping
{
  ANNOT_BY_SITE,
  ANNOT_BY_LINE,
  ANNOT_BY_FUNCTION,
  ANNOT_N_GROUPINGS
};

extern const char *const annot_grouping_names[ANNOT_N_GROUPINGS];

/* One site, or all those of a line or of a function wherever it was inlined. */
struct annot_row
{
  const struct annot_site *site; /* The first of them.  */
  struct annot_position position;
  uint64_t counts[ANNOT_N_KEYS]; /* Summed over all runs.  */
  double cost_cycles;            /* A rough price of its misses.  */
};

/* Costliest first.  */
struct annot_ranking
{
  struct annot_row **rows;
  size_t count;
};

struct annot_results
{
  const char *machine; /* Or null.  */
  bool threaded;
  const char *incomplete; /* Why counts are missing, or null.  */
  double runs;
  bool per_run;      /* Counts are to be shown divided by RUNS.  */
  uint64_t measured; /* A set of events.  */

  struct annot_row totals;
  struct annot_ranking sites;
  enum annot_grouping grouping;
  struct annot_ranking groups; /* The same as SITES for ANNOT_BY_SITE.  */

  /* The callees that have no block, most called first.  */
  struct annot_callee *unprobed;
  size_t n_unprobed;
};

/* Compute RESULTS from the settled PROFILE, in its arena.  Fails if a total
   overflows.  */
bool annot_compute_results (struct annot_results *results,
                            const struct annot_profile *profile,
                            enum annot_grouping grouping,
                            struct annot_error *error);

/* COUNT as it is to be shown.  */
long double annot_shown_count (const struct annot_results *results,
                               uint64_t count);

#endif
