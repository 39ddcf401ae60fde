/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/results/ranking.h"

#include "base/sort.h"

const struct annot_attr *
annot_add_site (struct annot_row *row, const struct annot_site *site)
{
  for (size_t i = 0; i < site->n_attrs; i++)
    {
      const struct annot_attr *attr = &site->attrs[i];
      if (!annot_key_is_count (attr->key))
        continue;
      uint64_t *sum = &row->counts[attr->key];
      if (__builtin_add_overflow (*sum, attr->value.count, sum))
        return attr;
    }
  return NULL;
}

static struct annot_position
row_position (const struct annot_site *site, enum annot_grouping grouping)
{
  if (grouping == ANNOT_BY_FUNCTION)
    return site->copy->position;
  struct annot_position position = site->position;
  if (grouping != ANNOT_BY_SITE)
    position.column = 0;
  if (grouping == ANNOT_BY_FILE)
    position.line = 0;
  return position;
}

ANNOT_COMPARATOR (compare_by_file, struct annot_site,
                  strcmp (annot_path_of (&a->position),
                          annot_path_of (&b->position)));

ANNOT_COMPARATOR (compare_by_function, struct annot_site,
                  strcmp (a->copy->function, b->copy->function)
                      ?: strcmp (annot_path_of (&a->copy->position),
                                 annot_path_of (&b->copy->position)));

/* Sites on no known line are kept together by function.  */
ANNOT_COMPARATOR (compare_by_line, struct annot_site, ANNOT_COMPARE (a->position.line, b->position.line) ?: compare_by_file (a, b) ?: (a->position.line ? 0 : compare_by_function (a, b)));

static long double
bare_value (const struct annot_site *site, enum annot_key key)
{
  const struct annot_attr *attr = annot_site_attr (site, key);
  return attr ? annot_attr_number (attr) : 0;
}

static int
compare_costs (const void *left, const void *right)
{
  const struct annot_row *a = *(struct annot_row *const *)left;
  const struct annot_row *b = *(struct annot_row *const *)right;
  int order = ANNOT_COMPARE (b->cost, a->cost)
                  ?: ANNOT_COMPARE (b->counts[ANNOT_KEY_INSTRUCTIONS],
                                    a->counts[ANNOT_KEY_INSTRUCTIONS]);

  /* These are all that there is to rank by in the papers' files.  */
  if (order == 0 && a->counts[ANNOT_KEY_INSTRUCTIONS] == 0)
    for (enum annot_key key = ANNOT_KEY_DMR; !order && key <= ANNOT_KEY_PS;
         key++)
      order = ANNOT_COMPARE (bare_value (b->site, key),
                             bare_value (a->site, key));
  return order;
}

/* A line of a template has a site in each instantiation, and few may miss.  */
static const struct annot_site *
costliest (const struct annot_results *results, const struct annot_site *first,
           const struct annot_site *end)
{
  if (end - first == 1)
    return first;
  const struct annot_site *best = first;
  long double most = 0;
  for (const struct annot_site *site = first; site < end; site++)
    {
      struct annot_row alone = { 0 };
      annot_add_site (&alone, site);
      long double cost = annot_figure_of (&alone, results->cost_key);
      if (cost > most)
        {
          best = site;
          most = cost;
        }
    }
  return best;
}

/* The row of the sites from FIRST to END, where those of a copy are together.
   No sum can overflow here, since the totals did not.  */
static struct annot_row *
make_row (const struct annot_results *results, const struct annot_site *first,
          const struct annot_site *end, enum annot_grouping grouping)
{
  struct annot_row *row = ANNOT_NEW (results->arena, struct annot_row, 1);
  *row = (struct annot_row){ .site = costliest (results, first, end),
                             .position = row_position (first, grouping) };
  uint64_t *executions = &row->counts[ANNOT_KEY_EXECUTIONS];
  uint64_t of_earlier_copies = 0;
  for (const struct annot_site *site = first; site < end; site++)
    {
      uint64_t most = *executions;
      if (site > first && site->copy != site[-1].copy)
        of_earlier_copies = most;
      *executions = of_earlier_copies;
      annot_add_site (row, site);
      if (*executions < most
          || (grouping != ANNOT_BY_SITE && annot_pseudo_op_name (site->op)))
        *executions = most;
    }
  row->cost = annot_figure_of (row, results->cost_key);
  return row;
}

struct annot_ranking
annot_rank (const struct annot_results *results, const struct annot_site *sites,
            size_t count, enum annot_grouping grouping)
{
  static int (*const comparisons[ANNOT_N_GROUPINGS]) (const void *,
                                                      const void *)
      = { [ANNOT_BY_LINE] = compare_by_line,
          [ANNOT_BY_FUNCTION] = compare_by_function,
          [ANNOT_BY_FILE] = compare_by_file,
          [ANNOT_BY_CALLER] = compare_by_line };
  struct annot_arena *arena = results->arena;
  if (comparisons[grouping])
    {
      struct annot_site *sorted = ANNOT_NEW (arena, struct annot_site, count);
      sites = memcpy (sorted, sites, count * sizeof *sites);
      ANNOT_SORT (sorted, count, comparisons[grouping], arena);
    }

  struct annot_ranking ranking
      = { .rows = ANNOT_NEW (arena, struct annot_row *, count) };
  for (size_t first = 0, end; first < count; first = end)
    {
      end = first + 1;
      while (end < count && comparisons[grouping]
             && comparisons[grouping](&sites[first], &sites[end]) == 0)
        end++;
      ranking.rows[ranking.count++]
          = make_row (results, sites + first, sites + end, grouping);
    }
  ANNOT_SORT (ranking.rows, ranking.count, compare_costs, arena);
  return ranking;
}

struct missing_row
{
  struct annot_row *row;
  uint64_t stall_cycles, misses;
};

ANNOT_COMPARATOR (compare_missing_rows, struct missing_row,
                  ANNOT_COMPARE (b->stall_cycles, a->stall_cycles)
                      ?: ANNOT_COMPARE (b->misses, a->misses));

struct annot_ranking
annot_rank_missing (const struct annot_results *results, enum annot_side side)
{
  struct annot_arena *arena = results->arena;
  const struct annot_ranking *sites = &results->sites;
  struct missing_row *missing
      = ANNOT_NEW (arena, struct missing_row, sites->count);
  size_t count = 0;
  for (size_t i = 0; i < sites->count; i++)
    {
      struct annot_traffic traffic
          = annot_traffic_of (results, sites->rows[i], side);
      if (traffic.misses)
        missing[count++]
            = (struct missing_row){ sites->rows[i], traffic.stall_cycles,
                                    traffic.misses };
    }
  ANNOT_SORT (missing, count, compare_missing_rows, arena);

  struct annot_ranking ranking
      = { ANNOT_NEW (arena, struct annot_row *, count), count };
  for (size_t i = 0; i < count; i++)
    ranking.rows[i] = missing[i].row;
  return ranking;
}
