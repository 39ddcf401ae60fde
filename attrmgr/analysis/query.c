/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/query.h"

#include <math.h>
#include <string.h>

#include "analysis/callers/callers.h"
#include "analysis/callers/contexts.h"
#include "analysis/data/patterns.h"
#include "analysis/data/structs.h"
#include "analysis/results/ranking.h"
#include "base/sort.h"
#include "format/derive.h"
#include "format/header.h"
#include "format/sampled.h"

ANNOT_COMPARATOR (compare_callee_names, struct annot_callee,
                  strcmp (a->function, b->function));

/* The functions of <annot.h> call such names, which the user never wrote.  */
static bool
is_libprof (const struct annot_callee *callee)
{
  return annot_starts_with (callee->function, "__annot_");
}

static void
total_unprobed (struct annot_results *results)
{
  struct annot_arena *arena = results->arena;
  struct annot_callee *callees = NULL;
  size_t count = 0;
  for (const struct annot_site *site = results->selected;
       site < results->selected + results->n_selected; site++)
    for (size_t i = 0; i < site->n_callees; i++)
      if (!site->callees[i].probed && !is_libprof (&site->callees[i]))
        ANNOT_APPEND (arena, callees, count, site->callees[i]);

  ANNOT_SORT (callees, count, compare_callee_names, arena);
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

ANNOT_COMPARATOR (compare_sizes, struct annot_curve_point,
                  ANNOT_COMPARE (a->size_bytes, b->size_bytes));

static struct annot_curve
read_curve (const struct annot_profile *profile)
{
  struct annot_curve curve = { 0 };
  ANNOT_FOR_EACH_MEMBER (attr, profile, ANNOT_KEY_CURVE)
    {
      struct annot_curve_point point = { .misses = attr->value.count };
      if (annot_is_count (attr->suffix, &point.size_bytes))
        ANNOT_APPEND (profile->arena, curve.points, curve.count, point);
    }
  ANNOT_SORT (curve.points, curve.count, compare_sizes, profile->arena);
  return curve;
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

/* Sampled runs add nothing to the counts of probed ones, and so must not divide
   them.  They are taken to have some function in common.  */
static double
count_runs (const struct annot_profile *profile)
{
  double sampled = 0;
  if (annot_header_find (profile, ANNOT_KEY_MACHINE))
    for (size_t i = 0; i < profile->n_blocks; i++)
      if (annot_block_is_sampled (profile->blocks[i]))
        sampled = fmax (sampled, profile->blocks[i]->weight);
  double runs = profile->header->weight;
  return sampled < runs ? runs - sampled : runs;
}

static void
read_header (struct annot_results *results, const struct annot_profile *profile)
{
  struct annot_derivation derivation = annot_derivation_of (profile);
  struct annot_machine *model
      = ANNOT_NEW (profile->arena, struct annot_machine, 1);
  *results = (struct annot_results){
    .arena = profile->arena,
    .profile = profile,
    .machine = annot_header_text (profile, ANNOT_KEY_MACHINE),
    .model = annot_header_machine (profile, model) ? model : NULL,
    .threaded = annot_header_find (profile, ANNOT_KEY_THREADED),
    .incomplete = annot_header_text (profile, ANNOT_KEY_INCOMPLETE),
    .windows = annot_header_count (profile->header, ANNOT_KEY_WINDOWS, ""),
    .skipped_instructions
    = annot_header_count (profile->header, ANNOT_KEY_SKIPPED, ""),
    .doubtful = annot_header_doubtful (profile),
    .per_run = derivation.runs > 1,
    .measured = derivation.measured,
    .ignores_prefetches = derivation.ignores_prefetches,
    .curve = read_curve (profile)
  };
  if (profile->header)
    results->runs = count_runs (profile);
  else
    infer_header (results, profile);
}

enum annot_key
annot_count_named (const char *name)
{
  enum annot_key key = annot_key_named (name, strlen (name), ANNOT_IN_OP, 0);
  return annot_key_is_count (key) && !strchr (name, ':') ? key
                                                         : ANNOT_KEY_OTHER;
}

/* Set the cost_key of RESULTS, whose totals are known.  */
static bool
choose_cost (struct annot_results *results, const char *sort,
             struct annot_error *error)
{
  enum annot_key key = sort ? annot_count_named (sort)
                       : annot_is_measured (results, ANNOT_KEY_STALL_CYCLES)
                           ? ANNOT_KEY_STALL_CYCLES
                       : annot_is_measured (results, ANNOT_KEY_SAMPLES)
                           ? ANNOT_KEY_SAMPLES
                           : ANNOT_KEY_OTHER;
  if (sort && (results->doubtful & ANNOT_KEY_BIT (key)))
    return annot_fail (error,
                       "cannot sort by '%s', which was too cold to measure; "
                       "run with -Fsample=no",
                       sort);
  if (sort && !annot_is_measured (results, key) && !results->totals.counts[key])
    return annot_fail (error, "cannot sort by '%.200s', which was not measured",
                       sort);
  results->cost_key = key;
  results->totals.cost = annot_figure_of (&results->totals, key);
  return true;
}

static bool
mentions (const char *text, const char *part)
{
  return !part || (text && strstr (text, part));
}

static bool
mentions_file (const struct annot_position *position, const char *part)
{
  return mentions (position->file, part) || mentions (position->source, part);
}

static bool
is_selected (const struct annot_site *site, const struct annot_query *query)
{
  const struct annot_function_copy *copy = site->copy;
  bool by_function = mentions (copy->function, query->function);
  bool by_file = mentions_file (&site->position, query->file);
  for (const struct annot_caller *caller = copy->caller; caller;
       caller = caller->outer)
    {
      by_function |= mentions (caller->function, query->function);
      by_file |= mentions_file (&caller->position, query->file);
    }
  return by_function && by_file
         && (!query->kind || strcmp (site->kind, query->kind) == 0);
}

struct annot_ranking
annot_group (const struct annot_results *results, enum annot_grouping grouping)
{
  if (grouping == ANNOT_BY_SITE || grouping == ANNOT_BY_DATA)
    return results->sites;
  size_t count = results->n_selected;
  const struct annot_site *sites = grouping == ANNOT_BY_CALLER
                                       ? annot_sites_by_caller (results, &count)
                                       : results->selected;
  return annot_rank (results, sites, count, grouping);
}

bool
annot_answer_query (struct annot_results *results,
                    const struct annot_profile *profile,
                    const struct annot_query *query, struct annot_error *error)
{
  read_header (results, profile);
  results->grouping = query->grouping;
  results->selection = query->selection;
  results->is_filtered = query->function || query->file || query->kind;

  size_t n_sites;
  struct annot_copies *copies = annot_copies_new (profile);
  struct annot_site *sites = annot_collect_sites (profile, copies, &n_sites);
  results->selected = sites;
  for (size_t i = 0; i < n_sites; i++)
    {
      const struct annot_attr *overflow
          = annot_add_site (&results->totals, &sites[i]);
      if (overflow)
        return annot_fail (error, "the total of '%s' overflows 64 bits",
                           annot_keys[overflow->key].name);
      if (is_selected (&sites[i], query))
        sites[results->n_selected++] = sites[i];
    }
  results->data_traffic
      = annot_traffic_of (results, &results->totals, ANNOT_SIDE_DATA);
  if (!choose_cost (results, query->sort, error))
    return false;

  results->sites
      = annot_rank (results, sites, results->n_selected, ANNOT_BY_SITE);
  results->contexts = annot_find_contexts (results, copies);
  results->groups = annot_group (results, query->grouping);
  for (enum annot_side side = 0; side < ANNOT_N_SIDES; side++)
    results->missing[side] = annot_rank_missing (results, side);
  results->traversals = annot_rank_traversals (results);
  struct annot_data *data = annot_find_objects (results);
  annot_find_structs (data, results);
  results->data = data;
  total_unprobed (results);
  return true;
}
