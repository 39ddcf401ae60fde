/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/compare/changes.h"

#include <math.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/callers/contexts.h"
#include "analysis/compare/blame.h"
#include "analysis/compare/renames.h"
#include "analysis/results/ranking.h"
#include "base/sort.h"
#include "format/regions.h"
#include "support/demangle.h"

/* The largest change is at most this many times a lead.  */
#define MAX_LEAD_RATIO 10

/* A site, and the statement that answers for it.  */
struct entry
{
  const struct annot_site *site, *statement;
  enum annot_version version;

  /* These identify the statement, as the new profile does where it can.  */
  const struct annot_revision *revision;
  uint32_t op;
  bool is_gone;

  /* The number of the statement's OpenMP region, likewise; 0 if it is in none,
     and negative if the region is gone.  */
  long region;
};

static int
compare_revisions (const struct annot_revision *a,
                   const struct annot_revision *b)
{
  if (a == b)
    return 0;
  int order = strcmp (a->symbol, b->symbol)
                  ?: strcmp (a->block->source ?: "", b->block->source ?: "");
  return order
             ?: strcmp (a->block->fingerprint ?: "",
                        b->block->fingerprint ?: "");
}

ANNOT_COMPARATOR (compare_functions, struct entry,
                  compare_revisions (a->revision, b->revision)
                      ?: ANNOT_COMPARE (a->region, b->region));

ANNOT_COMPARATOR (compare_ops, struct entry,
                  ANNOT_COMPARE (a->op, b->op) ?: a->is_gone - b->is_gone);

/* A statement stays the same if it moves into a region, but each region has
   its own pseudo-ops.  */
ANNOT_COMPARATOR (compare_statements, struct entry,
                  compare_revisions (a->revision, b->revision) ?: compare_ops (a, b)
                  ?: (annot_pseudo_op_name (a->op) ? compare_functions (a, b) : 0));

static struct entry
make_entry (const struct annot_site *site, enum annot_version version,
            struct annot_blame blame)
{
  const struct annot_site *statement = blame.call ?: site;
  struct entry entry
      = { .site = site,
          .statement = statement,
          .version = version,
          .revision = blame.revision,
          .op = statement->op,
          .region = annot_region_of_block (statement->copy->block).number };
  if (version == ANNOT_BEFORE)
    {
      entry.is_gone = !annot_follow_op (blame.revision, &entry.op);
      entry.revision = blame.revision->counterpart ?: blame.revision;
    }
  return entry;
}

/* Append the entries of VERSION to the COUNT at *ENTRIES.  */
static void
list_entries (const struct annot_diff *diff, enum annot_version version,
              const struct annot_revisions *revisions, struct entry **entries,
              size_t *count)
{
  const struct annot_results *results = diff->results[version];
  bool has_contexts = annot_has_contexts (diff->results[ANNOT_BEFORE]->contexts,
                                          diff->cost_key)
                      && annot_has_contexts (
                          diff->results[ANNOT_AFTER]->contexts, diff->cost_key);
  struct annot_blamer blamer = annot_make_blamer (
      revisions, diff->grouping != ANNOT_BY_CALLER, has_contexts);
  size_t n_sites = results->n_selected;
  const struct annot_site *sites
      = has_contexts ? annot_pass_to_callers (results, &blamer.judge, &n_sites)
                     : results->selected;

  *entries = XRESIZEVEC (struct entry, *entries, *count + n_sites);
  struct annot_blame blame = { 0 };
  for (size_t i = 0; i < n_sites; i++)
    {
      if (i == 0 || sites[i].copy != sites[i - 1].copy)
        blame = annot_blame (&blamer, sites[i].copy);
      (*entries)[(*count)++] = make_entry (&sites[i], version, blame);
    }
}

/* The end of the entries from FIRST that COMPARE equal, before END.  */
static struct entry *
end_of_equals (struct entry *first, const struct entry *end,
               int (*compare) (const void *, const void *))
{
  struct entry *next = first + 1;
  while (next < end && compare (first, next) == 0)
    next++;
  return next;
}

/* The one region that the entries from FIRST to END have in VERSION, or 0.  */
static long
only_region (const struct entry *first, const struct entry *end,
             enum annot_version version)
{
  const struct entry *found = NULL;
  for (; first < end; first++)
    if (first->version == version && found && found->region != first->region)
      return 0;
    else if (first->version == version)
      found = first;
  return found ? found->region : 0;
}

/* An edit may renumber the regions of a function, whose entries go from FIRST
   to END in the order of their statements.  Each old region takes the number of
   the first new one with which it shares a statement.  */
static void
follow_regions (struct entry *first, struct entry *end)
{
  for (struct entry *each = first; each < end; each++)
    each->region *= each->version == ANNOT_BEFORE ? -1 : 1;
  for (struct entry *statement = first, *next; statement < end;
       statement = next)
    {
      next = end_of_equals (statement, end, compare_statements);
      if (annot_pseudo_op_name (statement->op))
        continue;
      long old = only_region (statement, next, ANNOT_BEFORE);
      long new = only_region (statement, next, ANNOT_AFTER);
      for (struct entry *each = first; old < 0 && new > 0 && each < end; each++)
        if (each->region == old)
          each->region = new;
    }
}

ANNOT_COMPARATOR (compare_whole_functions, struct entry,
                  compare_revisions (a->revision, b->revision));

/* Follow the regions of each edited function among the COUNT ENTRIES.  */
static void
follow_edits (struct entry *entries, size_t count, struct annot_arena *arena)
{
  struct entry *end = entries + count;
  ANNOT_SORT (entries, count, compare_statements, arena);
  for (struct entry *first = entries, *next; first < end; first = next)
    {
      next = end_of_equals (first, end, compare_whole_functions);
      if (first->revision->is_edited)
        follow_regions (first, next);
    }
}

/* Of the entries from FIRST to END, the site in VERSION that costs most, if it
   does not answer for itself; or null.  */
static const struct annot_site *
costliest_if_inlined (const struct annot_diff *diff, const struct entry *first,
                      const struct entry *end, enum annot_version version)
{
  const struct annot_site *inlined = NULL;
  uint64_t most = 0;
  for (const struct entry *entry = first; entry < end; entry++)
    {
      const struct annot_attr *cost
          = annot_site_attr (entry->site, diff->cost_key);
      if (entry->version == version && cost && cost->value.count > most)
        {
          most = cost->value.count;
          inlined = entry->site->origin
                        ?: entry->site != entry->statement ? entry->site
                                                           : NULL;
        }
    }
  return inlined;
}

static bool
differs (const struct annot_diff *diff, const struct annot_change *change)
{
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if ((diff->measured & ANNOT_KEY_BIT (key))
        && annot_growth (diff, change, key) != 0)
      return true;
  return false;
}

/* Add the sum of the entries from FIRST to END, if it has changed.  */
static void
add_change (struct annot_diff *diff, const struct entry *first,
            const struct entry *end)
{
  struct annot_row sums[ANNOT_N_VERSIONS] = { 0 };
  struct annot_change change = { .is_edited = first->revision->is_edited };
  for (const struct entry *entry = first; entry < end; entry++)
    {
      struct annot_row *sum = &sums[entry->version];
      sum->site = sum->site ?: entry->statement;
      sum->position = diff->grouping == ANNOT_BY_FUNCTION
                          ? sum->site->copy->position
                          : sum->site->position;
      annot_add_site (sum, entry->site);
      change.rows[entry->version] = sum;
    }
  if (!differs (diff, &change))
    return;

  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    if (change.rows[version])
      {
        change.rows[version] = memcpy (
            ANNOT_NEW (diff->results[version]->arena, struct annot_row, 1),
            &sums[version], sizeof *sums);
        change.inlined = costliest_if_inlined (diff, first, end, version);
      }
  change.growth = annot_growth (diff, &change, diff->cost_key);
  diff->changes[diff->n_changes++] = change;
}

static void
list_changes (struct annot_diff *diff, const struct annot_revisions *revisions)
{
  struct annot_arena *arena = diff->results[ANNOT_AFTER]->arena;
  struct entry *entries = NULL;
  size_t count = 0;
  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    list_entries (diff, version, &revisions[version], &entries, &count);
  struct entry *end = entries + count;
  bool has_regions = false;
  for (size_t i = 0; i < count; i++)
    has_regions |= entries[i].region != 0;
  if (has_regions)
    follow_edits (entries, count, arena);

  int (*compare) (const void *, const void *)
      = diff->grouping == ANNOT_BY_FUNCTION ? compare_functions
                                            : compare_statements;
  ANNOT_SORT (entries, count, compare, arena);
  diff->changes = ANNOT_NEW (arena, struct annot_change, count);
  for (struct entry *first = entries, *next; first < end; first = next)
    {
      next = end_of_equals (first, end, compare);
      add_change (diff, first, next);
    }
  free (entries);
}

ANNOT_COMPARATOR (compare_sizes, struct annot_change,
                  ANNOT_COMPARE (fabsl (b->growth), fabsl (a->growth))
                      ?: ANNOT_COMPARE (b->growth, a->growth));

ANNOT_COMPARATOR (compare_changes, struct annot_change,
                  b->is_lead - a->is_lead ?: compare_sizes (a, b));

static void
rank_changes (struct annot_diff *diff)
{
  long double total = annot_growth (diff, &diff->totals, diff->cost_key);
  long double largest = 0;
  for (size_t i = 0; i < diff->n_changes; i++)
    largest = fmaxl (largest, fabsl (diff->changes[i].growth));
  for (size_t i = 0; i < diff->n_changes; i++)
    {
      struct annot_change *change = &diff->changes[i];
      change->is_lead = change->is_edited && change->growth * total > 0
                        && fabsl (change->growth) * MAX_LEAD_RATIO >= largest;
    }
  ANNOT_SORT (diff->changes, diff->n_changes, compare_changes,
              diff->results[ANNOT_AFTER]->arena);
}

ANNOT_COMPARATOR (compare_edits, struct annot_edit,
                  ANNOT_COMPARE (!a->old_function, !b->old_function));

/* Two symbols may stand for one name, as when a C++ function is made static. */
static struct annot_edit
make_edit (const struct annot_revision *new, struct annot_arena *arena)
{
  const char *name = annot_demangle (new->symbol, arena);
  const char *old_name = annot_demangle (new->counterpart->symbol, arena);
  return (struct annot_edit){ name, strcmp (name, old_name) ? old_name : NULL,
                              annot_function_position (new->block) };
}

static void
list_edits (struct annot_diff *diff, const struct annot_revisions *after)
{
  struct annot_arena *arena = after->profile->arena;
  for (const struct annot_revision *r = after->begin; r < after->end; r++)
    if (r->is_edited && annot_is_own_code (r)
        && (r->has_run || r->counterpart->has_run))
      ANNOT_APPEND (arena, diff->edits, diff->n_edits, make_edit (r, arena));
  ANNOT_SORT (diff->edits, diff->n_edits, compare_edits, arena);
}

/* The event of MEASURED, which is not empty, that says most about speed.  */
static enum annot_key
choose_cost (annot_key_set measured)
{
  static const enum annot_key preferred[]
      = { ANNOT_KEY_STALL_CYCLES, ANNOT_KEY_SAMPLES, ANNOT_KEY_D1_MISSES };
  for (size_t i = 0; i < sizeof preferred / sizeof *preferred; i++)
    if (measured & ANNOT_KEY_BIT (preferred[i]))
      return preferred[i];
  enum annot_key key = 0;
  while (!(measured & ANNOT_KEY_BIT (key)))
    key++;
  return key;
}

static bool
pair_revisions (const struct annot_revisions *before,
                const struct annot_revisions *after, struct annot_error *error)
{
  for (struct annot_revision *old = before->begin; old < before->end; old++)
    if (!annot_pair_revision (old, old->symbol, old->block->source, after,
                              error))
      return false;
  return annot_pair_renamed (before, after, error);
}

bool
annot_find_changes (struct annot_diff *diff, enum annot_key cost_key,
                    enum annot_grouping grouping, struct annot_error *error)
{
  diff->cost_key
      = cost_key == ANNOT_KEY_OTHER ? choose_cost (diff->measured) : cost_key;
  diff->grouping = grouping;

  struct annot_revisions revisions[ANNOT_N_VERSIONS];
  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    revisions[version] = annot_list_revisions (diff->results[version]);
  if (!pair_revisions (&revisions[ANNOT_BEFORE], &revisions[ANNOT_AFTER],
                       error))
    return false;
  list_changes (diff, revisions);
  rank_changes (diff);
  list_edits (diff, &revisions[ANNOT_AFTER]);
  return true;
}
