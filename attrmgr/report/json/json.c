/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report for programs.  doc/reference/reports.md describes its members.  */

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include <libiberty/libiberty.h>

#include "analysis/callers/callers.h"
#include "analysis/data/traits.h"
#include "analysis/results/ratios.h"
#include "report/json/json.h"
#include "support/clean.h"

/* Set the members of OBJECT that KEYS names; those of zero only if ALL.  */
static void
set_counts (json_t *object, const struct annot_results *results,
            const struct annot_row *row, annot_key_set keys, bool all)
{
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if ((keys & ANNOT_KEY_BIT (key)) && (all || row->counts[key]))
      annot_json_set_count (object, annot_keys[key].name, results,
                            row->counts[key]);
}

static json_t *
make_caller (const struct annot_caller *caller)
{
  json_t *object = json_object ();
  annot_json_set (object, "function", annot_json_string (caller->function));
  annot_json_set (object, "op", json_integer (caller->op));
  annot_json_set_position (object, &caller->position);
  annot_json_set (object, "column",
                  annot_json_number (caller->position.column));
  return object;
}

static json_t *
make_callers (const struct annot_function_copy *copy)
{
  json_t *array = json_array ();
  for (const struct annot_caller *caller = copy->caller; caller;
       caller = caller->outer)
    json_array_append_new (array, make_caller (caller));
  return array;
}

static json_t *
make_callees (const struct annot_results *results,
              const struct annot_callee *callees, size_t count)
{
  json_t *array = json_array ();
  for (size_t i = 0; i < count; i++)
    {
      json_t *object = json_object ();
      annot_json_set (object, "function",
                      annot_json_string (callees[i].function));
      annot_json_set_count (object, "calls", results, callees[i].calls);
      annot_json_set (object, "probed", json_boolean (callees[i].probed));
      json_array_append_new (array, object);
    }
  return array;
}

static json_t *
make_value (const struct annot_attr *attr)
{
  if (annot_attr_is_text (attr))
    return annot_json_string (attr->value.text);
  if (annot_attr_is_number (attr))
    return annot_json_number (annot_attr_number (attr));
  if (attr->type == ANNOT_TYPE_NULL)
    return json_null ();

  json_t *array = json_array ();
  for (size_t i = 0; i < attr->value.list->count; i++)
    json_array_append_new (array, make_value (&attr->value.list->values[i]));
  return array;
}

/* The papers' attributes and the user's, or null if SITE has none.  */
static json_t *
make_bare_attrs (const struct annot_site *site)
{
  json_t *object = NULL;
  for (size_t i = 0; i < site->n_attrs; i++)
    {
      const struct annot_attr *attr = &site->attrs[i];
      if (annot_keys[attr->key].role != ANNOT_ROLE_BARE)
        continue;
      if (!object)
        object = json_object ();
      char *name = annot_valid_utf8 (attr->suffix);
      name = reconcat (name, annot_keys[attr->key].name, name, NULL);
      annot_json_set (object, name, make_value (attr));
      free (name);
    }
  return object;
}

static void
set_ratio (json_t *object, const char *name, double ratio)
{
  if (!isnan (ratio))
    annot_json_set (object, name, annot_json_number (ratio));
}

static void
set_traits (json_t *object, struct annot_traits traits)
{
  if (traits.stride_bytes)
    {
      annot_json_set (object, "stride", json_integer (traits.stride_bytes));
      set_ratio (object, "stride_share", traits.stride_share);
    }
  set_ratio (object, "trip_count", traits.trip_count);
  set_ratio (object, "squash_share", traits.squash_share);
  set_ratio (object, "predicate_mispredict_share",
             traits.predicate_mispredict_share);
  set_ratio (object, "compulsory_share", traits.compulsory_share);
  set_ratio (object, "capacity_share", traits.capacity_share);
  set_ratio (object, "conflict_share", traits.conflict_share);
  set_ratio (object, "reuse_ratio", traits.reuse_ratio);
}

static void
set_pcs (json_t *site, const char *name, const struct annot_results *results,
         struct annot_pcs pcs)
{
  if (pcs.count == 0)
    return;
  json_t *array = json_array ();
  for (const struct annot_pc *pc = pcs.items; pc < pcs.items + pcs.count; pc++)
    {
      json_t *object = json_object ();
      annot_json_set (object, "symbol", annot_json_string (pc->symbol));
      annot_json_set (object, "offset", annot_json_number (pc->offset));
      if (pc->address)
        annot_json_set (object, "address", annot_json_number (pc->address));
      annot_json_set_count (object, "misses", results, pc->misses);
      json_array_append_new (array, object);
    }
  annot_json_set (site, name, array);
}

static void
set_own_calls (json_t *site, struct annot_own_calls calls)
{
  if (calls.count == 0)
    return;
  json_t *array = json_array ();
  for (size_t i = 0; i < calls.count; i++)
    {
      json_t *object = annot_json_statement (calls.items[i].call);
      set_ratio (object, "share", calls.items[i].share);
      json_array_append_new (array, object);
    }
  annot_json_set (site, "called_from", array);
}

static json_t *
make_site (const struct annot_results *results, const struct annot_row *row)
{
  const struct annot_site *site = row->site;
  json_t *object = annot_json_statement (site);
  set_counts (object, results, row, ANNOT_KEY_BIT (ANNOT_KEY_EXECUTIONS), true);
  set_counts (object, results, row,
              results->measured | ANNOT_KEY_BIT (ANNOT_KEY_TAKEN)
                  | ANNOT_KEY_BIT (ANNOT_KEY_LOOP_ENTRIES)
                  | ANNOT_KEY_BIT (ANNOT_KEY_LOOP_ITERATIONS)
                  | ANNOT_KEY_BIT (ANNOT_KEY_CALLS),
              false);
  set_traits (object, annot_traits_of (results, row));
  annot_json_set_habits (object, results, row);
  set_pcs (object, "data_pcs", results, site->pcs[ANNOT_SIDE_DATA]);
  set_pcs (object, "fetch_pcs", results, site->pcs[ANNOT_SIDE_FETCH]);

  if (site->copy->depth)
    annot_json_set (object, "inlined_at", make_callers (site->copy));
  set_own_calls (object, annot_called_from (results, site, results->cost_key));
  if (site->n_callees)
    annot_json_set (object, "callees",
                    make_callees (results, site->callees, site->n_callees));
  json_t *attrs = make_bare_attrs (site);
  if (attrs)
    annot_json_set (object, "attributes", attrs);
  return object;
}

static json_t *
make_group (const struct annot_results *results, const struct annot_row *row)
{
  json_t *object = json_object ();
  if (results->grouping == ANNOT_BY_FILE)
    annot_json_set (object, "file", annot_json_string (row->position.file));
  else
    {
      annot_json_set (object, "function",
                      annot_json_string (row->site->copy->function));
      annot_json_set_position (object, &row->position);
    }
  set_counts (object, results, row, results->measured, false);
  return object;
}

struct site_list
{
  struct annot_json_list list;
  const struct annot_results *results;
};

static json_t *
make_listed_site (const struct annot_json_list *list, size_t index)
{
  const struct site_list *sites = (const struct site_list *)list;
  return make_site (sites->results, sites->results->sites.rows[index]);
}

static json_t *
make_groups (const struct annot_results *results, size_t top)
{
  json_t *array = json_array ();
  for (size_t i = 0; i < results->groups.count && i < top; i++)
    json_array_append_new (array,
                           make_group (results, results->groups.rows[i]));
  return array;
}

static json_t *
make_curve (const struct annot_results *results)
{
  json_t *array = json_array ();
  for (size_t i = 0; i < results->curve.count; i++)
    {
      const struct annot_curve_point *point = &results->curve.points[i];
      json_t *object = json_object ();
      annot_json_set (object, "bytes", annot_json_number (point->size_bytes));
      annot_json_set_count (object, "misses", results, point->misses);
      json_array_append_new (array, object);
    }
  return array;
}

static void
set_ratios (json_t *report, const struct annot_results *results)
{
  struct annot_ratios ratios = annot_ratios_of (results);
  if (ratios.all_sites == 0)
    return;
  json_t *array = json_array ();
  for (int bin = 0; bin < ANNOT_RATIO_BINS; bin++)
    {
      json_t *object = json_object ();
      annot_json_set (object, "from", json_integer (bin * ANNOT_BIN_DMR));
      annot_json_set (object, "static", annot_json_number (ratios.sites[bin]));
      annot_json_set_count (object, "dynamic", results, ratios.accesses[bin]);
      json_array_append_new (array, object);
    }
  annot_json_set (report, "dmr_histogram", array);
}

void
annot_report_json (FILE *out, const struct annot_results *results,
                   const struct annot_view *view)
{
  static const char *const group_members[ANNOT_N_GROUPINGS]
      = { [ANNOT_BY_LINE] = "lines",
          [ANNOT_BY_FUNCTION] = "functions",
          [ANNOT_BY_FILE] = "files",
          [ANNOT_BY_CALLER] = "callers" };
  size_t top = view->top;
  json_t *report = annot_json_start ();
  annot_json_set (report, "runs", annot_json_number (results->runs));
  annot_json_set (report, "per_run", json_boolean (results->per_run));
  if (results->machine)
    annot_json_set (report, "machine", annot_json_string (results->machine));
  if (results->windows)
    annot_json_set (report, "profiled_share",
                    json_real ((double)annot_profiled_share (results)));
  if (results->threaded)
    annot_json_set (report, "threaded", json_true ());
  if (results->incomplete)
    annot_json_set (report, "incomplete",
                    annot_json_string (results->incomplete));

  json_t *totals = json_object ();
  set_counts (totals, results, &results->totals, results->measured, true);
  annot_json_set (report, "totals", totals);
  if (results->curve.count)
    annot_json_set (report, "curve", make_curve (results));
  annot_json_set (report, "sites", json_array ());
  if (results->grouping == ANNOT_BY_DATA)
    annot_json_set_data (report, results, top);
  else if (results->grouping != ANNOT_BY_SITE)
    annot_json_set (report, group_members[results->grouping],
                    make_groups (results, top));
  annot_json_set (
      report, "unprobed",
      make_callees (results, results->unprobed, results->n_unprobed));
  set_ratios (report, results);
  struct site_list sites
      = { { "sites", MIN (results->sites.count, top), make_listed_site },
          results };
  annot_json_finish (out, report, &sites.list);
}
