/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What every report shows: a profile's totals, and its sites in rank order.  */
#ifndef ANNOT_ANALYSIS_RESULTS_RESULTS_H
#define ANNOT_ANALYSIS_RESULTS_RESULTS_H

#include "analysis/sites/sites.h"
#include "format/events.h"
#include "format/threads.h"
#include "machine/machine.h"

enum annot_grouping
{
  ANNOT_BY_SITE,
  ANNOT_BY_LINE,
  ANNOT_BY_FUNCTION,
  ANNOT_BY_FILE,
  ANNOT_BY_CALLER, /* By the nearest line of the user's; see callers.h.  */
  ANNOT_BY_DATA,   /* Its groups are the sites; see data.h for the rest.  */
  ANNOT_N_GROUPINGS
};

/* A null follows the last.  */
extern const char *const annot_grouping_names[ANNOT_N_GROUPINGS + 1];

/* One site, or all those of a line, a function or a file, wherever they were
   inlined.  */
struct annot_row
{
  const struct annot_site *site; /* The costliest of them.  */
  struct annot_position position;

  /* Summed over all runs.  A line executes as often as its busiest statement
     does, in each copy.  */
  uint64_t counts[ANNOT_N_KEYS];

  long double cost; /* Its figure for the cost_key below.  */
};

/* Costliest first.  */
struct annot_ranking
{
  struct annot_row **rows;
  size_t count;
};

/* The data misses of a fully associative cache of some size.  */
struct annot_curve_point
{
  uint64_t size_bytes;
  uint64_t misses;
};

/* Smallest cache first.  */
struct annot_curve
{
  struct annot_curve_point *points;
  size_t count;
};

/* What a row asked of one first-level cache, and what came of it.  */
struct annot_traffic
{
  long double references;
  uint64_t misses;
  uint64_t stall_cycles;
};

struct annot_contexts;
struct annot_data;

struct annot_results
{
  struct annot_arena *arena; /* The profile's, which reports may use too.  */
  const struct annot_profile *profile;

  const char *machine;               /* Or null.  */
  const struct annot_machine *model; /* Null unless MACHINE makes sense.  */
  const char *incomplete;            /* Why counts are missing, or null.  */
  double runs;
  annot_key_set measured; /* A set of events.  */

  /* Set for a sampling build.  Doubtful events are not among the measured.  */
  uint64_t windows, skipped_instructions;
  annot_key_set doubtful;

  bool per_run; /* Counts are to be shown divided by RUNS.  */
  bool threaded;
  bool ignores_prefetches;
  bool is_filtered; /* The query leaves some sites out.  */
  enum annot_grouping grouping;
  struct annot_thread_filter selection; /* All the counts are only of this.  */

  /* The count that rows are ranked by: the query's, or else stall cycles, or
     else samples.  In a file that has neither it is ANNOT_KEY_OTHER, which
     stands for first-level misses and mispredictions together.  */
  enum annot_key cost_key;

  struct annot_row totals;           /* The sums of all sites.  */
  struct annot_traffic data_traffic; /* The data accesses of TOTALS.  */

  /* The rest covers only the sites that the query selects.  */
  const struct annot_site *selected; /* In the order of the file.  */
  size_t n_selected;
  struct annot_ranking sites;
  struct annot_ranking groups; /* The same as SITES for ANNOT_BY_SITE.  */

  /* The sites that missed in each cache, by the cycles that this cost.  */
  struct annot_ranking missing[ANNOT_N_SIDES];
  struct annot_curve curve;
  const struct annot_data *data;
  const struct annot_contexts *contexts;

  /* The sites that start traversals of trees, by the nodes that they reach.  */
  struct annot_ranking traversals;

  /* The callees that have no block, most called first.  */
  struct annot_callee *unprobed;
  size_t n_unprobed;
};

static inline bool
annot_is_measured (const struct annot_results *results, enum annot_key key)
{
  return results->measured & ANNOT_KEY_BIT (key);
}

/* Whether the event KEY is a part of another, and RESULTS has both.  */
static inline bool
annot_is_part (const struct annot_results *results, enum annot_key key)
{
  return annot_events[key].label && annot_is_measured (results, key)
         && annot_is_measured (results, annot_events[key].whole);
}

static inline bool
annot_knows_kind (const struct annot_results *results,
                  const struct annot_site *site)
{
  return results->measured && strcmp (site->kind, ANNOT_UNKNOWN_KIND) != 0;
}

/* The part of the run that was counted and not estimated, from 0 to 1.  */
long double annot_profiled_share (const struct annot_results *results);

/* COUNT as it is to be shown.  */
long double annot_shown_count (const struct annot_results *results,
                               long double count);

/* The count KEY of ROW as tables give it, where mispredictions include those of
   indirect branches.  KEY may also be a cost_key.  */
long double annot_figure_of (const struct annot_row *row, enum annot_key key);

struct annot_traffic annot_traffic_of (const struct annot_results *results,
                                       const struct annot_row *row,
                                       enum annot_side side);

/* Whether the stall cycles can be shared out among data, instruction fetches
   and branches.  */
bool annot_splits_stalls (const struct annot_results *results);

/* One more than the highest index among the callers of the selected sites.  */
size_t annot_count_callers (const struct annot_results *results);

#endif
