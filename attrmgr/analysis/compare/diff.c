/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/compare/diff.h"

#include <math.h>

const char *const annot_version_names[ANNOT_N_VERSIONS] = { "old", "new" };

bool
annot_start_diff (struct annot_diff *diff, const struct annot_results *before,
                  const struct annot_results *after, struct annot_error *error)
{
  *diff = (struct annot_diff){
    .results = { before, after },
    .measured = before->measured & after->measured,
    .totals.rows = { &before->totals, &after->totals },
  };
  return diff->measured
         || annot_fail (error, "the two profiles have no event in common");
}

/* The file of a forked child alone has no runs.  */
static long double
runs_of (const struct annot_diff *diff, enum annot_version version)
{
  double runs = diff->results[version]->runs;
  return runs > 0 ? runs : 1;
}

static long double
count_of (const struct annot_change *change, enum annot_version version,
          enum annot_key key)
{
  return change->rows[version] ? change->rows[version]->counts[key] : 0;
}

long double
annot_per_run (const struct annot_diff *diff, const struct annot_change *change,
               enum annot_version version, enum annot_key key)
{
  return count_of (change, version, key) / runs_of (diff, version);
}

long double
annot_growth (const struct annot_diff *diff, const struct annot_change *change,
              enum annot_key key)
{
  return annot_per_run (diff, change, ANNOT_AFTER, key)
         - annot_per_run (diff, change, ANNOT_BEFORE, key);
}

/* With a single division, growth of exactly a limit is not above it.  */
double
annot_growth_percent (const struct annot_diff *diff,
                      const struct annot_change *change, enum annot_key key)
{
  long double before
      = count_of (change, ANNOT_BEFORE, key) * runs_of (diff, ANNOT_AFTER);
  long double after
      = count_of (change, ANNOT_AFTER, key) * runs_of (diff, ANNOT_BEFORE);
  return after == before ? 0
         : before == 0   ? INFINITY
                         : (double)(100 * (after - before) / before);
}

const struct annot_row *
annot_changed_row (const struct annot_change *change)
{
  return change->rows[ANNOT_AFTER] ?: change->rows[ANNOT_BEFORE];
}
