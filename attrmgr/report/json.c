/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report for programs.  doc/reports.md describes its members.  */
#include "report/report.h"

#include <math.h>
#include <stdlib.h>

#include <jansson.h>
#include <libiberty/libiberty.h>

#include "analysis/traits.h"
#include "report/clean.h"

/* Jansson refuses invalid UTF-8, which names and paths may hold.  */
static json_t *
make_string (const char *text)
{
  if (!text)
    return json_null ();
  json_t *string = json_string (text);
  if (!string)
    {
      char *valid = annot_valid_utf8 (text);
      string = json_string (valid);
      free (valid);
    }
  return string;
}

/* Jansson's integers are signed, so the very largest counts become reals.  */
static json_t *
make_number (long double number)
{
  if (number == floorl (number) && number >= INT64_MIN && number <= INT64_MAX)
    return json_integer ((json_int_t)number);
  return json_real ((double)number);
}

static void
set (json_t *object, const char *name, json_t *value)
{
  json_object_set_new_nocheck (object, name, value);
}

static void
set_count (json_t *object, const char *name,
           const struct annot_results *results, uint64_t count)
{
  set (object, name, make_number (annot_shown_count (results, count)));
}

/* Set the members of OBJECT that KEYS names; those of zero only if ALL.  */
static void
set_counts (json_t *object, const struct annot_results *results,
            const struct annot_row *row, annot_key_set keys, bool all)
{
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if ((keys & ANNOT_KEY_BIT (key)) && (all || row->counts[key]))
      set_count (object, annot_keys[key].name, results, row->counts[key]);
}

static void
set_position (json_t *object, const struct annot_position *position)
{
  set (object, "file", make_string (position->file));
  set (object, "line", make_number (position->line));
}

static json_t *
make_callers (const struct annot_context *context)
{
  json_t *array = json_array ();
  for (size_t i = 0; i < context->depth; i++)
    {
      const struct annot_caller *caller = &context->callers[i];
      json_t *object = json_object ();
      set (object, "function", make_string (caller->function));
      set (object, "op", json_integer (caller->op));
      set_position (object, &caller->position);
      set (object, "column", make_number (caller->position.column));
      json_array_append_new (array, object);
    }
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
      set (object, "function", make_string (callees[i].function));
      set_count (object, "calls", results, callees[i].calls);
      set (object, "probed", json_boolean (callees[i].probed));
      json_array_append_new (array, object);
    }
  return array;
}

static json_t *
make_value (const struct annot_attr *attr)
{
  if (annot_attr_is_text (attr))
    return make_string (attr->value.text);
  if (annot_attr_is_number (attr))
    return make_number (annot_attr_number (attr));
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
      set (object, name, make_value (attr));
      free (name);
    }
  return object;
}

static void
set_ratio (json_t *object, const char *name, double ratio)
{
  if (!isnan (ratio))
    set (object, name, make_number (ratio));
}

static void
set_traits (json_t *object, struct annot_traits traits)
{
  if (!isnan (traits.stride_share))
    set (object, "stride", json_integer (traits.stride_bytes));
  set_ratio (object, "stride_share", traits.stride_share);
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
      set (object, "symbol", make_string (pc->symbol));
      set (object, "offset", make_number (pc->offset));
      if (pc->address)
        set (object, "address", make_number (pc->address));
      set_count (object, "misses", results, pc->misses);
      json_array_append_new (array, object);
    }
  set (site, name, array);
}

static json_t *
make_site (const struct annot_results *results, const struct annot_row *row)
{
  const struct annot_site *site = row->site;
  json_t *object = json_object ();
  set (object, "function", make_string (site->context->function));
  set (object, "op", json_integer (site->op));
  set (object, "kind", json_string (site->kind));
  set_position (object, &row->position);
  set (object, "column", make_number (row->position.column));
  set_counts (object, results, row, ANNOT_KEY_BIT (ANNOT_KEY_EXECUTIONS), true);
  set_counts (object, results, row,
              results->measured | ANNOT_KEY_BIT (ANNOT_KEY_TAKEN)
                  | ANNOT_KEY_BIT (ANNOT_KEY_LOOP_ENTRIES)
                  | ANNOT_KEY_BIT (ANNOT_KEY_LOOP_ITERATIONS)
                  | ANNOT_KEY_BIT (ANNOT_KEY_CALLS),
              false);
  set_traits (object, annot_traits_of (results, row));
  set_pcs (object, "data_pcs", results, site->pcs[ANNOT_SIDE_DATA]);
  set_pcs (object, "fetch_pcs", results, site->pcs[ANNOT_SIDE_FETCH]);

  if (site->context->depth)
    set (object, "inlined_at", make_callers (site->context));
  if (site->n_callees)
    set (object, "callees",
         make_callees (results, site->callees, site->n_callees));
  json_t *attrs = make_bare_attrs (site);
  if (attrs)
    set (object, "attributes", attrs);
  return object;
}

static json_t *
make_group (const struct annot_results *results, const struct annot_row *row)
{
  json_t *object = json_object ();
  set (object, "function", make_string (row->site->context->function));
  set_position (object, &row->position);
  set_counts (object, results, row, results->measured, false);
  return object;
}

static json_t *
make_rows (const struct annot_results *results,
           const struct annot_ranking *ranking, size_t top,
           json_t *(*make_row) (const struct annot_results *,
                                const struct annot_row *))
{
  json_t *array = json_array ();
  for (size_t i = 0; i < ranking->count && i < top; i++)
    json_array_append_new (array, make_row (results, ranking->rows[i]));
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
      set (object, "bytes", make_number (point->size_bytes));
      set_count (object, "misses", results, point->misses);
      json_array_append_new (array, object);
    }
  return array;
}

static json_t *
make_report (const struct annot_results *results, size_t top)
{
  json_t *report = json_object ();
  set (report, "runs", make_number (results->runs));
  set (report, "per_run", json_boolean (results->per_run));
  if (results->machine)
    set (report, "machine", make_string (results->machine));
  if (results->threaded)
    set (report, "threaded", json_true ());
  if (results->incomplete)
    set (report, "incomplete", make_string (results->incomplete));

  json_t *totals = json_object ();
  set_counts (totals, results, &results->totals, results->measured, true);
  set (report, "totals", totals);
  if (results->curve.count)
    set (report, "curve", make_curve (results));
  set (report, "sites", make_rows (results, &results->sites, top, make_site));
  if (results->grouping != ANNOT_BY_SITE)
    set (report, results->grouping == ANNOT_BY_LINE ? "lines" : "functions",
         make_rows (results, &results->groups, top, make_group));
  set (report, "unprobed",
       make_callees (results, results->unprobed, results->n_unprobed));
  return report;
}

void
annot_report_json (FILE *out, const struct annot_results *results, size_t top)
{
  /* Otherwise a lack of memory would silently leave members out.  */
  json_set_alloc_funcs (xmalloc, free);

  json_t *report = make_report (results, top);
  json_dumpf (report, out, JSON_INDENT (2) | JSON_ENSURE_ASCII);
  fputc ('\n', out);
  json_decref (report);
}
