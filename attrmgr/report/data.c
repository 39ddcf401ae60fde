/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/data.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/callers/callers.h"
#include "report/sources.h"
#include "support/memory.h"
#include "support/short-name.h"

#define NAME_WIDTH 42

uint64_t
annot_data_weight (const struct annot_data *data,
                   const struct annot_data_cost *cost)
{
  return data->total.stall_cycles ? cost->stall_cycles : cost->d1_misses;
}

struct annot_columns
annot_data_columns (const struct annot_results *results)
{
  static const enum annot_key keys[]
      = { ANNOT_KEY_D1_MISSES, ANNOT_KEY_L2_MISSES, ANNOT_KEY_LL_MISSES };
  struct annot_columns columns = { 0 };
  for (size_t i = 0; i < ARRAY_SIZE (keys); i++)
    if (annot_is_measured (results, keys[i]))
      columns.keys[columns.count++] = keys[i];
  return columns;
}

uint64_t
annot_data_misses (const struct annot_data_cost *cost, enum annot_key key)
{
  return key == ANNOT_KEY_D1_MISSES   ? cost->d1_misses
         : key == ANNOT_KEY_L2_MISSES ? cost->l2_misses
                                      : cost->ll_misses;
}

/* The first of the POSITIONS, which lie between '<', that is not in a system
   header; or null.  Move *POSITIONS past it.  */
static const char *
take_own_position (char **positions)
{
  const char *text;
  while (
      (text = strsep (positions, "<"))
      && annot_is_in_system_header (&(struct annot_position){ .file = text }))
    ;
  return text;
}

/* The position of the heap OBJECT, to be freed.  If that was inlined, as a
   constructor is, the call tells its objects apart.  */
static char *
format_allocation (const struct annot_data_object *object,
                   struct annot_arena *arena)
{
  char *rest = annot_format_text (arena, "%s%s%s", object->name,
                                  object->inlined_at ? "<" : "",
                                  object->inlined_at ?: "");
  struct annot_position own
      = { .file = take_own_position (&rest) ?: object->name };
  struct annot_position via = { .file = take_own_position (&rest) };
  if (!via.file)
    return annot_format_short_position (&own, NAME_WIDTH);
  char *text = annot_format_short_position (&own, NAME_WIDTH / 2);
  char *call = annot_format_short_position (&via, NAME_WIDTH / 2);
  text = reconcat (text, text, " via ", call, NULL);
  free (call);
  return text;
}

const char *
annot_format_object (const struct annot_data_object *object,
                     struct annot_arena *arena)
{
  if (strcmp (object->kind, object->name) == 0)
    return object->kind;
  char *name = object->function ? format_allocation (object, arena)
                                : annot_short_name (object->name, NAME_WIDTH);
  const char *text = annot_format_text (
      arena, object->function ? "%s from %s" : "%s %s", object->kind, name);
  free (name);
  return text;
}

double
annot_part_of_site (const struct annot_data_user *user)
{
  uint64_t misses = user->row->counts[ANNOT_KEY_D1_MISSES];
  return misses ? (double)user->cost.d1_misses / (double)misses : 1;
}

const char *
annot_format_blocks (const struct annot_page *page,
                     const struct annot_data_object *object)
{
  struct annot_arena *arena = page->results->arena;
  const char *text = NULL;
  if (object->blocks)
    {
      struct annot_figure blocks = annot_format_shown (page, object->blocks);
      text = annot_format_text (arena, "%s block%s, %s bytes", blocks.text,
                                strcmp (blocks.text, "1") ? "s" : "",
                                annot_format_shown (page, object->bytes).text);
    }
  if (!object->type)
    return text;
  char *type = annot_short_name (object->type, NAME_WIDTH);
  text = annot_format_text (arena, "%s%sused as %s", text ?: "",
                            text ? ", " : "", type);
  free (type);
  return text;
}

struct annot_caller
annot_users_position (const struct annot_results *results,
                      const struct annot_site *site, double part)
{
  const struct annot_caller *own = annot_own_caller (site);
  if (own)
    return *own;
  struct annot_own_calls calls
      = annot_called_from (results, site, ANNOT_KEY_D1_MISSES);
  if (calls.count && 1 - calls.items->share <= part / 2)
    site = calls.items->call;
  return (struct annot_caller){ .function = site->copy->function,
                                .position = site->position };
}
