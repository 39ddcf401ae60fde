/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A diff for programs.  doc/reference/diff.md describes its members.  */

#include <math.h>

#include "report/json/json.h"

/* Set the counts of CHANGE in VERSION; those of zero only if ALL.  */
static void
set_counts (json_t *object, const struct annot_diff *diff,
            const struct annot_change *change, enum annot_version version,
            bool all)
{
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (annot_is_measured (diff->results[version], key)
        && (all || change->rows[version]->counts[key]))
      annot_json_set (
          object, annot_keys[key].name,
          annot_json_number (annot_per_run (diff, change, version, key)));
}

static json_t *
make_version (const struct annot_diff *diff, enum annot_version version)
{
  const struct annot_results *results = diff->results[version];
  json_t *object = json_object (), *totals = json_object ();
  annot_json_set (object, "runs", annot_json_number (results->runs));
  annot_json_set (object, "machine", annot_json_string (results->machine));
  set_counts (totals, diff, &diff->totals, version, true);
  annot_json_set (object, "totals", totals);
  return object;
}

static json_t *
make_gate (const struct annot_diff *diff, const struct annot_gate *gate)
{
  double percent = annot_growth_percent (diff, &diff->totals, gate->event);
  json_t *object = json_object ();
  annot_json_set (object, "event", json_string (annot_keys[gate->event].name));
  annot_json_set (object, "limit", annot_json_number (gate->percent));
  annot_json_set (object, "floor", json_boolean (gate->is_floor));
  annot_json_set (object, "percent",
                  isfinite (percent) ? annot_json_number (percent)
                                     : json_null ());
  annot_json_set (object, "passed", json_boolean (gate->passed));
  return object;
}

static json_t *
make_function (const char *name, const struct annot_position *position)
{
  json_t *object = json_object ();
  annot_json_set (object, "function", annot_json_string (name));
  annot_json_set_position (object, position);
  return object;
}

static json_t *
make_edit (const struct annot_edit *edit)
{
  json_t *object = make_function (edit->function, &edit->position);
  annot_json_set (object, "renamed_from",
                  annot_json_string (edit->old_function));
  return object;
}

static json_t *
make_change (const struct annot_diff *diff, const struct annot_change *change)
{
  const struct annot_row *row = annot_changed_row (change);
  json_t *object
      = diff->grouping == ANNOT_BY_FUNCTION
            ? make_function (row->site->copy->function, &row->position)
            : annot_json_statement (row->site);
  annot_json_set (object, "edited", json_boolean (change->is_edited));
  if (change->inlined)
    annot_json_set (object, "inlined", annot_json_statement (change->inlined));
  annot_json_set (object, "change", annot_json_number (change->growth));
  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    {
      json_t *counts = change->rows[version] ? json_object () : json_null ();
      if (change->rows[version])
        set_counts (counts, diff, change, version, false);
      annot_json_set (object, annot_version_names[version], counts);
    }
  return object;
}

void
annot_diff_json (FILE *out, const struct annot_diff *diff,
                 const struct annot_gates *gates, const struct annot_view *view)
{
  json_t *report = annot_json_start ();
  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    annot_json_set (report, annot_version_names[version],
                    make_version (diff, version));

  json_t *verdicts = json_array ();
  for (size_t i = 0; i < gates->count; i++)
    json_array_append_new (verdicts, make_gate (diff, &gates->items[i]));
  annot_json_set (report, "gates", verdicts);
  annot_json_set (report, "passed", json_boolean (gates->passed));
  annot_json_set (report, "objection", annot_json_string (gates->objection));

  json_t *edits = json_array ();
  for (size_t i = 0; i < diff->n_edits; i++)
    json_array_append_new (edits, make_edit (&diff->edits[i]));
  annot_json_set (report, "edits", edits);

  json_t *changes = json_array ();
  for (size_t i = 0; i < diff->n_changes && i < view->top; i++)
    json_array_append_new (changes, make_change (diff, &diff->changes[i]));
  annot_json_set (report, "event",
                  json_string (annot_keys[diff->cost_key].name));
  annot_json_set (
      report, diff->grouping == ANNOT_BY_FUNCTION ? "functions" : "statements",
      changes);
  annot_json_finish (out, report, NULL);
}
