/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/results.h"

#include <math.h>
#include <string.h>

#include "core/header.h"
#include "core/sort.h"

/* Round figures for a current core.  They only order the rows, and take no
   account of misses that overlap.  */
#define FIRST_LEVEL_MISS_CYCLES 10
#define LAST_LEVEL_MISS_CYCLES 100
#define MISPREDICT_CYCLES 15

static const double cycles_per_event[ANNOT_N_KEYS] = {
  [ANNOT_KEY_I1_MISSES] = FIRST_LEVEL_MISS_CYCLES,
  [ANNOT_KEY_D1_MISSES] = FIRST_LEVEL_MISS_CYCLES,
  [ANNOT_KEY_LL_MISSES] = LAST_LEVEL_MISS_CYCLES,
  [ANNOT_KEY_LL_INSTRUCTION_MISSES] = LAST_LEVEL_MISS_CYCLES,
  [ANNOT_KEY_MISPREDICTS] = MISPREDICT_CYCLES,
  [ANNOT_KEY_INDIRECT_MISPREDICTS] = MISPREDICT_CYCLES,
};

const char *const annot_grouping_names[ANNOT_N_GROUPINGS] = {
  [ANNOT_BY_SITE] = "site",
  [ANNOT_BY_LINE] = "line",
  [ANNOT_BY_FUNCTION] = "function",
};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Add the counts of SITE to ROW, or return the one that overflows.  */
static const struct annot_attr *
add_site (struct annot_row *row, const struct annot_site *site)
{
  for (size_t i = 0; i < site->n_attrs; i++)
    {
      const struct annot_attr *attr = &site->attrs[i];
      if (!annot_key_is_count (attr->key))
        continue;
      uint64_t *sum = &row->counts[attr->key];
      if (__builtin_add_overflow (*sum, attr->value.count, sum))
        return attr;
      row->cost_cycles
          += cycles_per_event[attr->key] * (double)attr->value.count;
    }
  return NULL;
}

static struct annot_position
row_position (const struct annot_site *site, enum annot_grouping grouping)
{
  if (grouping == ANNOT_BY_FUNCTION)
    return site->context->position;
  struct annot_position position = site->position;
  if (grouping == ANNOT_BY_LINE)
    position.column = 0;
  return position;
}

static const char *
path_of (const struct annot_position *position)
{
  return position->source ? position->source
         : position->file ? position->file
                          : "";
}

static int
compare_by_function (const void *left, const void *right)
{
  const struct annot_context *a = ((const struct annot_site *)left)->context;
  const struct annot_context *b = ((const struct annot_site *)right)->context;
  int order = strcmp (a->function, b->function);
  return order ? order
               : strcmp (path_of (&a->position), path_of (&b->position));
}

/* Sites on no known line are kept together by function.  */
static int
compare_by_line (const void *left, const void *right)
{
  const struct annot_site *a = left;
  const struct annot_site *b = right;
  int order = COMPARE (a->position.line, b->position.line);
  if (order == 0)
    order = strcmp (path_of (&a->position), path_of (&b->position));
  return order || a->position.line ? order : compare_by_function (a, b);
}

/* All that there is to rank by in the papers' files.  */
static long double
miss_ratio (const struct annot_site *site)
{
  for (size_t i = 0; i < site->n_attrs; i++)
    if (site->attrs[i].key == ANNOT_KEY_DMR)
      return annot_attr_number (&site->attrs[i]);
  return 0;
}

static int
compare_costs (const void *left, const void *right)
{
  const struct annot_row *a = *(struct annot_row *const *)left;
  const struct annot_row *b = *(struct annot_row *const *)right;
  int order = COMPARE (b->cost_cycles, a->cost_cycles);
  if (order == 0)
    order = COMPARE (b->counts[ANNOT_KEY_INSTRUCTIONS],
                     a->counts[ANNOT_KEY_INSTRUCTIONS]);
  return order ? order : COMPARE (miss_ratio (b->site), miss_ratio (a->site));
}

/* No sum can overflow here, since the totals did not.  */
static struct annot_ranking
rank (const struct annot_site *sites, size_t n_sites,
      enum annot_grouping grouping, struct annot_arena *arena)
{
  int (*compare_groups) (const void *, const void *)
      = grouping == ANNOT_BY_LINE ? compare_by_line : compare_by_function;
  if (grouping != ANNOT_BY_SITE)
    {
      struct annot_site *sorted = ANNOT_NEW (arena, struct annot_site, n_sites);
      sites = memcpy (sorted, sites, n_sites * sizeof *sites);
      annot_sort (sorted, n_sites, sizeof *sorted, compare_groups, arena);
    }

  struct annot_ranking ranking
      = { .rows = ANNOT_NEW (arena, struct annot_row *, n_sites) };
  struct annot_row *row = NULL;
  for (const struct annot_site *site = sites; site < sites + n_sites; site++)
    {
      if (!row || grouping == ANNOT_BY_SITE
          || compare_groups (row->site, site) != 0)
        {
          row = ANNOT_NEW (arena, struct annot_row, 1);
          *row
              = (struct annot_row){ .site = site,
                                    .position = row_position (site, grouping) };
          ranking.rows[ranking.count++] = row;
        }
      add_site (row, site);
    }
  annot_sort (ranking.rows, ranking.count, sizeof (struct annot_row *),
              compare_costs, arena);
  return ranking;
}

static int
compare_callee_names (const void *left, const void *right)
{
  const struct annot_callee *a = left;
  const struct annot_callee *b = right;
  return strcmp (a->function, b->function);
}

static int
compare_callee_calls (const void *left, const void *right)
{
  const struct annot_callee *a = left;
  const struct annot_callee *b = right;
  return COMPARE (b->calls, a->calls);
}

static void
total_unprobed (struct annot_results *results, const struct annot_site *sites,
                size_t n_sites, struct annot_arena *arena)
{
  size_t room = 0;
  for (size_t i = 0; i < n_sites; i++)
    room += sites[i].n_callees;
  struct annot_callee *callees = ANNOT_NEW (arena, struct annot_callee, room);
  size_t count = 0;
  for (size_t i = 0; i < n_sites; i++)
    for (size_t j = 0; j < sites[i].n_callees; j++)
      if (!sites[i].callees[j].probed)
        callees[count++] = sites[i].callees[j];

  annot_sort (callees, count, sizeof *callees, compare_callee_names, arena);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (kept && compare_callee_names (&callees[kept - 1], &callees[i]) == 0)
      callees[kept - 1].calls += callees[i].calls;
    else
      callees[kept++] = callees[i];
  annot_sort (callees, kept, sizeof *callees, compare_callee_calls, arena);
  results->unprobed = callees;
  results->n_unprobed = kept;
}

/* With no header to say, go by what the blocks hold.  */
static void
infer_header (struct annot_results *results,
              const struct annot_profile *profile)
{
  for (size_t i = 0; i < profile->n_blocks; i++)
    {
      const struct annot_block *block = profile->blocks[i];
      results->runs = fmax (results->runs, block->weight);
      for (size_t j = 0; j < block->attrs.count; j++)
        results->measured |= ANNOT_KEY_BIT (block->attrs.items[j].key);
    }
  results->measured &= annot_all_events ();
}

bool
annot_compute_results (struct annot_results *results,
                       const struct annot_profile *profile,
                       enum annot_grouping grouping, struct annot_error *error)
{
  const struct annot_attr *averaged
      = annot_header_find (profile, ANNOT_KEY_AVERAGED);
  *results = (struct annot_results){
    .machine = annot_header_text (profile, ANNOT_KEY_MACHINE),
    .threaded = annot_header_find (profile, ANNOT_KEY_THREADED),
    .incomplete = annot_header_text (profile, ANNOT_KEY_INCOMPLETE),
    .measured = annot_header_measured (profile),
    .grouping = grouping
  };
  if (profile->header)
    results->runs = profile->header->weight;
  else
    infer_header (results, profile);
  results->per_run = averaged && averaged->value.count && results->runs > 1;

  size_t n_sites;
  const struct annot_site *sites = annot_collect_sites (profile, &n_sites);
  for (size_t i = 0; i < n_sites; i++)
    {
      const struct annot_attr *overflow
          = add_site (&results->totals, &sites[i]);
      if (overflow)
        return annot_fail (error, "the total of '%s' overflows 64 bits",
                           annot_keys[overflow->key].name);
    }

  results->sites = rank (sites, n_sites, ANNOT_BY_SITE, profile->arena);
  results->groups = grouping == ANNOT_BY_SITE
                        ? results->sites
                        : rank (sites, n_sites, grouping, profile->arena);
  total_unprobed (results, sites, n_sites, profile->arena);
  return true;
}

long double
annot_shown_count (const struct annot_results *results, uint64_t count)
{
  return results->per_run ? (long double)count / results->runs : count;
}
