/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "analysis/data/advice.h"
#include "analysis/data/patterns.h"
#include "report/data.h"
#include "report/json/json.h"

/* Leave the member out if TEXT is null or empty.  */
static void
set_text (json_t *object, const char *name, const char *text)
{
  if (text && *text)
    annot_json_set (object, name, annot_json_string (text));
}

static json_t *
make_orders (const struct annot_results *results,
             const struct annot_traversals *found)
{
  json_t *orders = json_object ();
  for (enum annot_order order = 0; order < ANNOT_N_ORDERS; order++)
    if (found->traversals[order])
      {
        json_t *object = json_object ();
        annot_json_set_count (object, "traversals", results,
                              found->traversals[order]);
        annot_json_set_count (object, "nodes", results, found->nodes[order]);
        annot_json_set (orders, annot_order_name (order), object);
      }
  return orders;
}

static json_t *
make_advice (const struct annot_advice *advice)
{
  json_t *array = json_array ();
  for (size_t i = 0; i < advice->count; i++)
    {
      json_t *object = json_object ();
      set_text (object, "kind", advice->items[i].kind);
      set_text (object, "text", advice->items[i].text);
      json_array_append_new (array, object);
    }
  return array;
}

void
annot_json_set_habits (json_t *object, const struct annot_results *results,
                       const struct annot_row *row)
{
  set_text (object, "pattern",
            annot_pattern_name (annot_pattern_of (results, row)));
  set_text (object, "field", annot_label_of (row, ANNOT_KEY_DATA_FIELD));
  struct annot_traversals found = annot_traversals_of (row);
  set_text (object, "traversal", found.order);
  if (found.order)
    annot_json_set (object, "orders", make_orders (results, &found));
  struct annot_advice advice = annot_advice_of (results, results->data, row);
  if (advice.count)
    annot_json_set (object, "advice", make_advice (&advice));
}

/* Add COST to OBJECT, and return that.  */
static json_t *
with_cost (json_t *object, const struct annot_results *results,
           const struct annot_data_cost *cost)
{
  struct annot_columns columns = annot_data_columns (results);
  for (size_t i = 0; i < columns.count; i++)
    annot_json_set_count (object, annot_keys[columns.keys[i]].name, results,
                          annot_data_misses (cost, columns.keys[i]));
  if (annot_is_measured (results, ANNOT_KEY_STALL_CYCLES))
    annot_json_set_count (object, "stall_cycles", results, cost->stall_cycles);
  return object;
}

static json_t *
make_object (const struct annot_results *results,
             const struct annot_data_object *data)
{
  json_t *object = json_object (), *sites = json_array ();
  set_text (object, "kind", data->kind);
  set_text (object, "name", data->name);
  set_text (object, "function", data->function);
  set_text (object, "inlined_at", data->inlined_at);
  set_text (object, "type", data->type);
  if (data->blocks)
    {
      annot_json_set_count (object, "blocks", results, data->blocks);
      annot_json_set_count (object, "bytes", results, data->bytes);
    }
  for (size_t i = 0; i < data->n_users; i++)
    json_array_append_new (
        sites, with_cost (annot_json_statement (data->users[i].row->site),
                          results, &data->users[i].cost));
  annot_json_set (with_cost (object, results, &data->cost), "sites", sites);
  return object;
}

static json_t *
make_field (const struct annot_results *results,
            const struct annot_field *field)
{
  json_t *object = json_object ();
  annot_json_set (object, "name", annot_json_string (field->name));
  annot_json_set (object, "offset", annot_json_number (field->offset));
  annot_json_set (object, "bytes", annot_json_number (field->bytes));
  annot_json_set (object, "hot", json_boolean (field->is_hot));
  annot_json_set_count (object, "accesses", results, field->accesses);
  return with_cost (object, results, &field->cost);
}

static json_t *
make_struct (const struct annot_results *results,
             const struct annot_struct *type)
{
  json_t *object = json_object (), *fields = json_array ();
  annot_json_set (object, "name", annot_json_string (type->name));
  annot_json_set (object, "bytes", annot_json_number (type->bytes));
  annot_json_set (object, "hot_bytes", annot_json_number (type->hot_bytes));
  for (size_t i = 0; i < type->n_fields; i++)
    json_array_append_new (fields, make_field (results, &type->fields[i]));
  annot_json_set (with_cost (object, results, &type->cost), "fields", fields);
  annot_json_set (object, "as_a_whole",
                  with_cost (json_object (), results, &type->whole_cost));
  return object;
}

void
annot_json_set_data (json_t *report, const struct annot_results *results,
                     size_t top)
{
  const struct annot_data *data = results->data;
  json_t *objects = json_array (), *structs = json_array ();
  for (size_t i = 0; i < data->n_objects && i < top; i++)
    json_array_append_new (objects, make_object (results, &data->objects[i]));
  for (size_t i = 0; i < data->n_structs && i < top; i++)
    json_array_append_new (structs, make_struct (results, &data->structs[i]));
  annot_json_set (report, "objects", objects);
  annot_json_set (report, "structs", structs);
  annot_json_set (report, "outside_structs",
                  with_cost (json_object (), results, &data->outside_structs));
}
