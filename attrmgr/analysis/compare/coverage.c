/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/compare/coverage.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "format/header.h"

const char *const annot_covered_names[ANNOT_N_COVERED + 1]
    = { "paths", "miss-paths", "sites" };

static void
weigh_paths (struct annot_weights *weights, const struct annot_profile *profile,
             enum annot_key key)
{
  ANNOT_FOR_EACH_MEMBER (attr, profile, key)
    annot_weights_add (
        weights,
        strcmp (attr->suffix, ANNOT_OTHER_PATHS) == 0 ? NULL : attr->suffix,
        (double)attr->value.count);
}

static double
time_of (const struct annot_results *results, const struct annot_row *row)
{
  if (results->totals.counts[ANNOT_KEY_SAMPLES])
    return (double)row->counts[ANNOT_KEY_SAMPLES];
  return (double)row->counts[ANNOT_KEY_INSTRUCTIONS]
         + (double)row->counts[ANNOT_KEY_STALL_CYCLES];
}

static void
weigh_sites (struct annot_weights *weights, const struct annot_results *results)
{
  for (size_t i = 0; i < results->sites.count; i++)
    {
      const struct annot_row *row = results->sites.rows[i];
      char *name
          = annot_format_text (weights->arena, "%s:%" PRIu64,
                               row->site->copy->symbol, row->position.line);
      annot_weights_add (weights, name, time_of (results, row));
    }
}

struct annot_weights
annot_weigh_for_coverage (enum annot_covered kind,
                          const struct annot_results *results)
{
  struct annot_weights weights = { .arena = results->arena };
  if (kind == ANNOT_COVER_SITES)
    weigh_sites (&weights, results);
  else
    weigh_paths (&weights, results->profile,
                 kind == ANNOT_COVER_PATHS ? ANNOT_KEY_PATH
                                           : ANNOT_KEY_MISS_PATH);
  annot_weights_settle (&weights);
  return weights;
}

struct annot_coverage
annot_cover (const struct annot_weights *training,
             const struct annot_weights *real, int percent)
{
  const struct annot_weight *ranked = annot_weights_ranked (training);
  double wanted = training->whole * percent, taken = 0, part = 0;
  for (size_t i = 0; i < training->count && 100 * taken < wanted; i++)
    {
      taken += ranked[i].amount;
      part += annot_share_of (real, ranked[i].name);
    }
  return (struct annot_coverage){ part, 100 * taken < wanted };
}
