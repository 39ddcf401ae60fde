/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/results/results.h"

#include <string.h>

const char *const annot_grouping_names[ANNOT_N_GROUPINGS + 1] = {
  [ANNOT_BY_SITE] = "site",         [ANNOT_BY_LINE] = "line",
  [ANNOT_BY_FUNCTION] = "function", [ANNOT_BY_FILE] = "file",
  [ANNOT_BY_CALLER] = "caller",     [ANNOT_BY_DATA] = "data",
};

long double
annot_figure_of (const struct annot_row *row, enum annot_key key)
{
  const uint64_t *counts = row->counts;
  if (key == ANNOT_KEY_OTHER)
    return annot_figure_of (row, ANNOT_KEY_MISPREDICTS)
           + counts[ANNOT_KEY_D1_MISSES] + counts[ANNOT_KEY_I1_MISSES];
  if (key == ANNOT_KEY_MISPREDICTS)
    return (long double)counts[key] + counts[ANNOT_KEY_INDIRECT_MISPREDICTS];
  return counts[key];
}

/* The file has no name for these: they are the stalls that remain.  */
static uint64_t
data_stall_cycles (const struct annot_row *row)
{
  uint64_t cycles = row->counts[ANNOT_KEY_STALL_CYCLES];
  if (__builtin_sub_overflow (cycles, row->counts[ANNOT_KEY_FETCH_STALL_CYCLES],
                              &cycles)
      || __builtin_sub_overflow (
          cycles, row->counts[ANNOT_KEY_BRANCH_STALL_CYCLES], &cycles))
    return 0;
  return cycles;
}

struct annot_traffic
annot_traffic_of (const struct annot_results *results,
                  const struct annot_row *row, enum annot_side side)
{
  const uint64_t *counts = row->counts;
  if (side == ANNOT_SIDE_FETCH)
    return (struct annot_traffic){ counts[ANNOT_KEY_INSTRUCTIONS],
                                   counts[ANNOT_KEY_I1_MISSES],
                                   counts[ANNOT_KEY_FETCH_STALL_CYCLES] };
  long double accesses
      = (long double)counts[ANNOT_KEY_READS] + counts[ANNOT_KEY_WRITES]
        + (results->ignores_prefetches ? 0 : counts[ANNOT_KEY_PREFETCHES]);
  return (struct annot_traffic){ accesses, counts[ANNOT_KEY_D1_MISSES],
                                 data_stall_cycles (row) };
}

bool
annot_splits_stalls (const struct annot_results *results)
{
  bool has_branch_stalls = results->model && results->model->profiles_branches;
  return annot_is_measured (results, ANNOT_KEY_STALL_CYCLES)
         && annot_is_measured (results, ANNOT_KEY_FETCH_STALL_CYCLES)
         && (annot_is_measured (results, ANNOT_KEY_BRANCH_STALL_CYCLES)
             || !has_branch_stalls);
}

size_t
annot_count_callers (const struct annot_results *results)
{
  size_t count = 0;
  for (size_t i = 0; i < results->n_selected; i++)
    {
      const struct annot_caller *caller = results->selected[i].copy->caller;
      if (caller && caller->index >= count)
        count = caller->index + 1;
    }
  return count;
}

long double
annot_profiled_share (const struct annot_results *results)
{
  uint64_t all = results->totals.counts[ANNOT_KEY_INSTRUCTIONS];
  uint64_t skipped = results->skipped_instructions;
  return skipped < all ? (long double)(all - skipped) / all : !skipped;
}

long double
annot_shown_count (const struct annot_results *results, long double count)
{
  return results->per_run ? count / results->runs : count;
}
