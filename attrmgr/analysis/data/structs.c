/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The view by struct.  A site's "data_field" is "STRUCT.FIELD", with no field
   for the struct as a whole.  The header's "layout:STRUCT" is the size and then
   ",OFFSET:BYTES:FIELD" for each field.  */
#include "analysis/data/structs.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/data/patterns.h"
#include "base/sort.h"
#include "format/header.h"

/* A field is hot if each of its words has this share of the accesses of the
   busiest field's.  One that is only set, and read once, stays under it as soon
   as another is read in ten passes.  */
#define HOT_SHARE 0.2
#define WORD_BYTES 8

/* Fill FIELD from the start of TEXT.  Return what follows, or null.  */
static const char *
parse_field (const char *text, struct annot_field *field,
             struct annot_arena *arena)
{
  *field = (struct annot_field){ 0 };
  if (*text != ',' || !(text = annot_scan_count (text + 1, &field->offset))
      || *text != ':' || !(text = annot_scan_count (text + 1, &field->bytes))
      || *text++ != ':')
    return NULL;
  size_t length = strcspn (text, ",");
  field->name = annot_arena_copy_part (arena, text, length);
  return text + length;
}

/* The fields end at the first that makes no sense.  */
static struct annot_struct
parse_layout (const struct annot_attr *layout, struct annot_arena *arena)
{
  struct annot_struct type = { .name = layout->suffix };
  const char *text = annot_scan_count (layout->value.text, &type.bytes);
  for (struct annot_field field;
       text && (text = parse_field (text, &field, arena));)
    ANNOT_APPEND (arena, type.fields, type.n_fields, field);
  return type;
}

struct annot_struct *
annot_struct_of (const struct annot_data *data, const struct annot_row *row,
                 struct annot_field **field)
{
  const char *label = annot_label_of (row, ANNOT_KEY_DATA_FIELD);
  const char *dot = strrchr (label, '.');
  *field = NULL;
  for (size_t i = 0; dot && i < data->n_structs; i++)
    {
      struct annot_struct *type = &data->structs[i];
      if (strncmp (type->name, label, dot - label) != 0
          || type->name[dot - label])
        continue;
      for (size_t j = 0; !*field && j < type->n_fields; j++)
        if (strcmp (type->fields[j].name, dot + 1) == 0)
          *field = &type->fields[j];
      return type;
    }
  return NULL;
}

/* A heap object has the type that so many of its sites name in one part in
   TYPING_PART of its misses.  Copying and filling it names none.  */
#define TYPING_USERS 20
#define TYPING_PART 4

static void
charge (struct annot_data *data, const struct annot_results *results,
        const struct annot_row *row)
{
  struct annot_data_cost cost = annot_data_cost_of (results, row);
  struct annot_field *field;
  struct annot_struct *type = annot_struct_of (data, row, &field);
  annot_data_cost_add (type ? &type->cost : &data->outside_structs, cost);
  if (type)
    annot_data_cost_add (field ? &field->cost : &type->whole_cost, cost);
  if (field)
    field->accesses
        += row->counts[ANNOT_KEY_READS] + row->counts[ANNOT_KEY_WRITES];
}

/* An array must not look hot for being set once.  */
static double
heat_of (const struct annot_field *field)
{
  return (double)field->accesses
         / (field->bytes > WORD_BYTES ? (double)field->bytes / WORD_BYTES : 1);
}

static void
find_hot_fields (struct annot_struct *type)
{
  double most = 0;
  for (size_t i = 0; i < type->n_fields; i++)
    if (heat_of (&type->fields[i]) > most)
      most = heat_of (&type->fields[i]);
  for (size_t i = 0; i < type->n_fields; i++)
    {
      struct annot_field *field = &type->fields[i];
      /* A large array or container is hot wherever the misses are.  */
      field->is_hot = field->accesses
                      && (heat_of (field) >= HOT_SHARE * most
                          || (double)field->cost.d1_misses
                                 > (double)type->cost.d1_misses / 4);
      type->hot_bytes += field->is_hot ? field->bytes : 0;
    }
}

static const char *
type_of (const struct annot_data *data, const struct annot_data_object *object)
{
  const struct annot_struct *named[TYPING_USERS];
  const char *type = NULL;
  uint64_t most = object->cost.d1_misses / TYPING_PART;
  for (size_t i = 0; i < object->n_users && i < TYPING_USERS; i++)
    {
      struct annot_field *field;
      named[i] = annot_struct_of (data, object->users[i].row, &field);
      uint64_t misses = 0;
      for (size_t j = 0; named[i] && j <= i; j++)
        misses += named[j] == named[i] ? object->users[j].cost.d1_misses : 0;
      if (misses > most)
        {
          type = named[i]->name;
          most = misses;
        }
    }
  return type;
}

ANNOT_COMPARATOR (compare_structs, struct annot_struct,
                  annot_data_cost_compare (&a->cost, &b->cost));

void
annot_find_structs (struct annot_data *data,
                    const struct annot_results *results)
{
  ANNOT_FOR_EACH_MEMBER (layout, results->profile, ANNOT_KEY_LAYOUT)
    ANNOT_APPEND (results->arena, data->structs, data->n_structs,
                  parse_layout (layout, results->arena));
  for (size_t i = 0; i < results->sites.count; i++)
    charge (data, results, results->sites.rows[i]);

  size_t kept = 0;
  for (size_t i = 0; i < data->n_structs; i++)
    if (annot_data_cost_compare (&data->structs[i].cost,
                                 &(struct annot_data_cost){ 0 }))
      {
        find_hot_fields (&data->structs[i]);
        data->structs[kept++] = data->structs[i];
      }
  data->n_structs = kept;
  ANNOT_SORT (data->structs, kept, compare_structs, results->arena);
  for (size_t i = 0; i < data->n_objects; i++)
    if (data->objects[i].function)
      data->objects[i].type = type_of (data, &data->objects[i]);
}
