/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/results.h"

#include <math.h>
#include <string.h>

#include "core/derive.h"
#include "core/header.h"
#include "core/sort.h"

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
    }
  return NULL;
}

long double
annot_mispredicts (const struct annot_row *row)
{
  return (long double)row->counts[ANNOT_KEY_MISPREDICTS]
         + row->counts[ANNOT_KEY_INDIRECT_MISPREDICTS];
}

static long double
cost_of (const struct annot_results *results, const struct annot_row *row)
{
  if (annot_is_measured (results, ANNOT_KEY_STALL_CYCLES))
    return row->counts[ANNOT_KEY_STALL_CYCLES];
  return annot_mispredicts (row) + row->counts[ANNOT_KEY_D1_MISSES]
         + row->counts[ANNOT_KEY_I1_MISSES];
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

static long double
bare_value (const struct annot_site *site, enum annot_key key)
{
  for (size_t i = 0; i < site->n_attrs; i++)
    if (site->attrs[i].key == key)
      return annot_attr_number (&site->attrs[i]);
  return 0;
}

static int
compare_costs (const void *left, const void *right)
{
  const struct annot_row *a = *(struct annot_row *const *)left;
  const struct annot_row *b = *(struct annot_row *const *)right;
  int order = COMPARE (b->cost, a->cost);
  if (order == 0)
    order = COMPARE (b->counts[ANNOT_KEY_INSTRUCTIONS],
                     a->counts[ANNOT_KEY_INSTRUCTIONS]);

  /* These are all that there is to rank by in the papers' files.  */
  if (order == 0 && a->counts[ANNOT_KEY_INSTRUCTIONS] == 0)
    for (enum annot_key key = ANNOT_KEY_DMR; !order && key <= ANNOT_KEY_PS;
         key++)
      order = COMPARE (bare_value (b->site, key), bare_value (a->site, key));
  return order;
}

/* No sum can overflow here, since the totals did not.  */
static struct annot_ranking
rank (const struct annot_results *results, const struct annot_site *sites,
      size_t n_sites, enum annot_grouping grouping, struct annot_arena *arena)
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
      row->cost = cost_of (results, row);
    }
  annot_sort (ranking.rows, ranking.count, sizeof (struct annot_row *),
              compare_costs, arena);
  return ranking;
}

struct missing_row
{
  struct annot_row *row;
  uint64_t stall_cycles, misses;
};

static int
compare_missing_rows (const void *left, const void *right)
{
  const struct missing_row *a = left;
  const struct missing_row *b = right;
  int order = COMPARE (b->stall_cycles, a->stall_cycles);
  return order ? order : COMPARE (b->misses, a->misses);
}

static struct annot_ranking
rank_missing (const struct annot_results *results, enum annot_side side,
              struct annot_arena *arena)
{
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
  annot_sort (missing, count, sizeof *missing, compare_missing_rows, arena);

  struct annot_ranking ranking
      = { ANNOT_NEW (arena, struct annot_row *, count), count };
  for (size_t i = 0; i < count; i++)
    ranking.rows[i] = missing[i].row;
  return ranking;
}

static int
compare_callee_names (const void *left, const void *right)
{
  const struct annot_callee *a = left;
  const struct annot_callee *b = right;
  return strcmp (a->function, b->function);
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
  annot_sort_callees (callees, kept, arena);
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

static void
read_header (struct annot_results *results, const struct annot_profile *profile)
{
  struct annot_derivation derivation = annot_derivation_of (profile);
  struct annot_machine *model
      = ANNOT_NEW (profile->arena, struct annot_machine, 1);
  *results = (struct annot_results){
    .arena = profile->arena,
    .machine = annot_header_text (profile, ANNOT_KEY_MACHINE),
    .model = annot_header_machine (profile, model) ? model : NULL,
    .threaded = annot_header_find (profile, ANNOT_KEY_THREADED),
    .incomplete = annot_header_text (profile, ANNOT_KEY_INCOMPLETE),
    .per_run = derivation.runs > 1,
    .measured = derivation.measured,
    .ignores_prefetches = derivation.ignores_prefetches,
    .curve = annot_collect_curve (profile)
  };
  if (profile->header)
    results->runs = profile->header->weight;
  else
    infer_header (results, profile);
}

bool
annot_compute_results (struct annot_results *results,
                       const struct annot_profile *profile,
                       enum annot_grouping grouping, struct annot_error *error)
{
  read_header (results, profile);
  results->grouping = grouping;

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
  results->totals.cost = cost_of (results, &results->totals);

  results->sites
      = rank (results, sites, n_sites, ANNOT_BY_SITE, profile->arena);
  results->groups = grouping == ANNOT_BY_SITE ? results->sites
                                              : rank (results, sites, n_sites,
                                                      grouping, profile->arena);
  for (enum annot_side side = 0; side < ANNOT_N_SIDES; side++)
    results->missing[side] = rank_missing (results, side, profile->arena);
  total_unprobed (results, sites, n_sites, profile->arena);
  return true;
}

long double
annot_shown_count (const struct annot_results *results, long double count)
{
  return results->per_run ? count / results->runs : count;
}
