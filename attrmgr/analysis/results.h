/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What every report shows: a profile's totals, and its sites in rank order.  */
#ifndef ANNOT_ANALYSIS_RESULTS_H
#define ANNOT_ANALYSIS_RESULTS_H

#include "analysis/curve.h"
#include "analysis/sites.h"
#include "core/machine.h"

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

  /* Its stall cycles.  In a file that lacks them, its first-level misses and
     mispredictions.  */
  long double cost;
};

/* Costliest first.  */
struct annot_ranking
{
  struct annot_row **rows;
  size_t count;
};

struct annot_results
{
  struct annot_arena *arena; /* The profile's, which reports may use too.  */

  const char *machine;               /* Or null.  */
  const struct annot_machine *model; /* Null unless MACHINE makes sense.  */
  const char *incomplete;            /* Why counts are missing, or null.  */
  annot_key_set measured;                 /* A set of events.  */
  double runs;
  bool per_run; /* Counts are to be shown divided by RUNS.  */
  bool threaded;
  bool ignores_prefetches;

  struct annot_row totals;
  struct annot_ranking sites;
  enum annot_grouping grouping;
  struct annot_ranking groups; /* The same as SITES for ANNOT_BY_SITE.  */

  /* The sites that missed in each cache, by the cycles that this cost.  */
  struct annot_ranking missing[ANNOT_N_SIDES];
  struct annot_curve curve;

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

static inline bool
annot_is_measured (const struct annot_results *results, enum annot_key key)
{
  return results->measured & ANNOT_KEY_BIT (key);
}

/* COUNT as it is to be shown.  */
long double annot_shown_count (const struct annot_results *results,
                               long double count);

/* Of conditional and indirect branches together.  */
long double annot_mispredicts (const struct annot_row *row);

/* What a row asked of one first-level cache, and what came of it.  */
struct annot_traffic
{
  long double references;
  uint64_t misses;
  uint64_t stall_cycles;
};

struct annot_traffic annot_traffic_of (const struct annot_results *results,
                                       const struct annot_row *row,
                                       enum annot_side side);

/* Whether the stall cycles can be shared out among data, instruction fetches
   and branches.  */
bool annot_splits_stalls (const struct annot_results *results);

#endif
