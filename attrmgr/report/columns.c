/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/columns.h"

#include <libiberty/libiberty.h>

/* The first of the COUNT KEYS gives way to the one that the user sorts by.  */
static struct annot_columns
choose (const struct annot_results *results, const enum annot_key *keys,
        size_t count)
{
  enum annot_key cost = results->cost_key;
  bool has_cost = cost == ANNOT_KEY_STALL_CYCLES || cost == ANNOT_KEY_OTHER;
  for (size_t i = 0; i < count; i++)
    has_cost |= keys[i] == cost;

  struct annot_columns columns = { 0 };
  for (size_t i = 0; i < count; i++)
    {
      enum annot_key key = i == 0 && !has_cost ? cost : keys[i];
      if (annot_is_measured (results, key)
          || (results->totals.counts[key]
              && !(results->doubtful & ANNOT_KEY_BIT (key))))
        columns.keys[columns.count++] = key;
    }
  return columns;
}

struct annot_columns
annot_table_columns (const struct annot_results *results,
                     enum annot_grouping grouping)
{
  const enum annot_key keys[]
      = { grouping == ANNOT_BY_SITE ? ANNOT_KEY_EXECUTIONS
                                    : ANNOT_KEY_INSTRUCTIONS,
          ANNOT_KEY_SAMPLES,
          ANNOT_KEY_D1_MISSES,
          ANNOT_KEY_L2_MISSES,
          ANNOT_KEY_LL_MISSES,
          ANNOT_KEY_I1_MISSES,
          ANNOT_KEY_MISPREDICTS };
  return choose (results, keys, ARRAY_SIZE (keys));
}

struct annot_columns
annot_margin_columns (const struct annot_results *results)
{
  static const enum annot_key keys[]
      = { ANNOT_KEY_EXECUTIONS, ANNOT_KEY_SAMPLES, ANNOT_KEY_D1_MISSES,
          ANNOT_KEY_LL_MISSES, ANNOT_KEY_MISPREDICTS };
  return choose (results, keys, ARRAY_SIZE (keys));
}

const char *
annot_column_title (enum annot_key key)
{
  static const char *const titles[ANNOT_N_KEYS] = {
    [ANNOT_KEY_D1_MISSES] = "d1_miss",   [ANNOT_KEY_L2_MISSES] = "l2_miss",
    [ANNOT_KEY_LL_MISSES] = "ll_miss",   [ANNOT_KEY_I1_MISSES] = "i1_miss",
    [ANNOT_KEY_MISPREDICTS] = "mispred",
  };
  return titles[key] ? titles[key] : annot_keys[key].name;
}

int
annot_column_width (enum annot_key key)
{
  const int least = sizeof "999,999" - 1;
  int width = (int)strlen (annot_column_title (key));
  return width > least ? width : least;
}

const char *
annot_cost_title (const struct annot_results *results)
{
  return results->cost_key == ANNOT_KEY_STALL_CYCLES ? "stalls"
         : results->cost_key == ANNOT_KEY_OTHER      ? "misses"
                                                     : "share";
}

const char *
annot_cost_name (const struct annot_results *results)
{
  return results->cost_key == ANNOT_KEY_STALL_CYCLES ? "stall cycles"
         : results->cost_key == ANNOT_KEY_OTHER
             ? "misses and mispredictions"
             : annot_keys[results->cost_key].name;
}

int
annot_heat_of (long double cost, long double whole)
{
  static const int thousandths[ANNOT_MAX_HEAT] = { 1, 10, 50, 200 };
  int heat = 0;
  while (heat < ANNOT_MAX_HEAT && cost > 0
         && cost * 1000 >= whole * thousandths[heat])
    heat++;
  return heat;
}
