/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How the counts differ from one profile to another, for each run.  */
#ifndef ANNOT_ANALYSIS_COMPARE_DIFF_H
#define ANNOT_ANALYSIS_COMPARE_DIFF_H

#include "analysis/compare/revisions.h"

/* "old" and "new".  */
extern const char *const annot_version_names[ANNOT_N_VERSIONS];

/* A statement, a function, or the whole program.  */
struct annot_change
{
  /* Null for a version in which it did not run, or does not exist.  */
  const struct annot_row *rows[ANNOT_N_VERSIONS];

  /* The rest is not set for the whole program.  */

  long double growth; /* How much the cost_key grew, per run.  */
  bool is_edited;     /* Its function is.  */
  bool is_lead;       /* It goes before the others; see changes.h.  */

  /* Its costliest site, if that is in inlined code that it answers for.  */
  const struct annot_site *inlined;
};

/* One of the user's functions that was edited or renamed.  */
struct annot_edit
{
  const char *function;
  const char *old_function; /* Null unless it was renamed.  */
  struct annot_position position;
};

struct annot_diff
{
  const struct annot_results *results[ANNOT_N_VERSIONS];
  annot_key_set measured; /* In both.  */
  struct annot_change totals;

  /* annot_find_changes sets the rest.  */

  enum annot_key cost_key;
  enum annot_grouping grouping; /* By site, function or caller.  */

  struct annot_change *changes; /* Those that differ in any event.  */
  size_t n_changes;

  struct annot_edit *edits; /* Those that ran, with the renamed ones first.  */
  size_t n_edits;
};

/* Compare the totals of two unfiltered results.  Fails if they have no event in
   common.  */
bool annot_start_diff (struct annot_diff *diff,
                       const struct annot_results *before,
                       const struct annot_results *after,
                       struct annot_error *error);

/* The count KEY of CHANGE in VERSION, for each run.  */
long double annot_per_run (const struct annot_diff *diff,
                           const struct annot_change *change,
                           enum annot_version version, enum annot_key key);

/* How much that grew: per run, and in percent, which is infinite from zero.  */
long double annot_growth (const struct annot_diff *diff,
                          const struct annot_change *change,
                          enum annot_key key);
double annot_growth_percent (const struct annot_diff *diff,
                             const struct annot_change *change,
                             enum annot_key key);

/* The row of CHANGE in the newer version if that has it, or else in the older.
   Its site and position say what has changed.  */
const struct annot_row *annot_changed_row (const struct annot_change *change);

#endif
