/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The view by object.  A site's misses go to the objects that libprof saw it
   miss in.  What is left goes to the variable that its statement names.  */
#include "analysis/data/data.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/data/patterns.h"
#include "base/sort.h"
#include "base/text.h"
#include "format/header.h"
#include "support/demangle.h"

#define UNKNOWN "unknown"

/* A site's part in the object that the file calls NAME.  */
struct portion
{
  const char *name;
  struct annot_data_user user;
};

struct annot_data_cost
annot_data_cost_of (const struct annot_results *results,
                    const struct annot_row *row)
{
  return (struct annot_data_cost){
    row->counts[ANNOT_KEY_D1_MISSES], row->counts[ANNOT_KEY_L2_MISSES],
    row->counts[ANNOT_KEY_LL_MISSES],
    annot_traffic_of (results, row, ANNOT_SIDE_DATA).stall_cycles
  };
}

void
annot_data_cost_add (struct annot_data_cost *sum, struct annot_data_cost more)
{
  sum->d1_misses += more.d1_misses;
  sum->l2_misses += more.l2_misses;
  sum->ll_misses += more.ll_misses;
  sum->stall_cycles += more.stall_cycles;
}

int
annot_data_cost_compare (const struct annot_data_cost *a,
                         const struct annot_data_cost *b)
{
  return ANNOT_COMPARE (b->stall_cycles, a->stall_cycles)
             ?: ANNOT_COMPARE (b->d1_misses, a->d1_misses);
}

/* The count in COST that the family KEY divides among objects, or null.  */
static uint64_t *
count_for (struct annot_data_cost *cost, enum annot_key key)
{
  switch (key)
    {
    case ANNOT_KEY_OBJECT_D1_MISSES:
      return &cost->d1_misses;
    case ANNOT_KEY_OBJECT_L2_MISSES:
      return &cost->l2_misses;
    case ANNOT_KEY_OBJECT_LL_MISSES:
      return &cost->ll_misses;
    case ANNOT_KEY_OBJECT_STALL_CYCLES:
      return &cost->stall_cycles;
    default:
      return NULL;
    }
}

/* Store the portions of ROW from OUT on, and return where they end.  They come
   to its cost even if the file claims more.  */
static struct portion *
apportion (const struct annot_results *results, const struct annot_row *row,
           struct portion *out)
{
  const char *named = annot_label_of (row, ANNOT_KEY_DATA_OBJECT);
  if (annot_pseudo_op_name (row->site->op) && row->site->op <= ANNOT_OP_SPILL)
    named = ANNOT_OBJECT_STACK;

  struct annot_data_cost left = annot_data_cost_of (results, row);
  for (size_t i = 0; i < row->site->n_attrs; i++)
    {
      const struct annot_attr *attr = &row->site->attrs[i];
      uint64_t *rest = count_for (&left, attr->key);
      if (!rest || !*rest)
        continue;
      /* A thread's own variables lie at the top of its stack.  */
      bool is_nameless = strcmp (attr->suffix, ANNOT_OBJECT_OTHER) == 0
                         || strcmp (attr->suffix, ANNOT_OBJECT_STACK) == 0;
      *out = (struct portion){ is_nameless && *named ? named : attr->suffix,
                               { .row = row } };
      uint64_t taken = attr->value.count < *rest ? attr->value.count : *rest;
      *count_for (&out++->user.cost, attr->key) = taken;
      *rest -= taken;
    }
  if (left.d1_misses || left.l2_misses || left.ll_misses || left.stall_cycles)
    *out++ = (struct portion){ *named ? named : UNKNOWN, { row, left } };
  return out;
}

static struct annot_data_object
describe (const char *name, struct annot_arena *arena)
{
  struct annot_data_object object = { .kind = name, .name = name };
  const char *rest;
  if ((rest = annot_after_prefix (name, ANNOT_OBJECT_GLOBAL)))
    {
      object.kind = "global";
      object.name = annot_demangle (rest, arena);
    }
  else if ((rest = annot_after_prefix (name, ANNOT_OBJECT_HEAP)))
    {
      char *positions = annot_arena_copy (arena, rest);
      const char *symbol = strsep (&positions, "@");
      object.kind = "heap";
      object.function = positions ? annot_demangle (symbol, arena) : NULL;
      object.name = positions ? strsep (&positions, "<") : symbol;
      object.inlined_at = positions;
    }
  return object;
}

ANNOT_COMPARATOR (compare_names, struct portion, strcmp (a->name, b->name));

ANNOT_COMPARATOR (compare_users, struct annot_data_user,
                  annot_data_cost_compare (&a->cost, &b->cost));

ANNOT_COMPARATOR (compare_objects, struct annot_data_object,
                  annot_data_cost_compare (&a->cost, &b->cost));

/* The object of COUNT PORTIONS, in which those of one site are together.  */
static struct annot_data_object
make_object (const struct portion *portions, size_t count,
             struct annot_arena *arena)
{
  struct annot_data_object object = describe (portions->name, arena);
  object.users = ANNOT_NEW (arena, struct annot_data_user, count);
  for (size_t i = 0; i < count; i++)
    {
      const struct annot_data_user *user = &portions[i].user;
      if (i && user->row == portions[i - 1].user.row)
        annot_data_cost_add (&object.users[object.n_users - 1].cost,
                             user->cost);
      else
        object.users[object.n_users++] = *user;
      annot_data_cost_add (&object.cost, user->cost);
    }
  ANNOT_SORT (object.users, object.n_users, compare_users, arena);
  return object;
}

static void
gather_objects (struct annot_data *data, const struct annot_results *results)
{
  struct annot_arena *arena = results->arena;
  const struct annot_ranking *sites = &results->sites;
  size_t room = 0;
  for (size_t i = 0; i < sites->count; i++)
    room += 1 + (data->is_tracked ? sites->rows[i]->site->n_attrs : 0);
  struct portion *portions = ANNOT_NEW (arena, struct portion, room),
                 *end = portions;
  for (size_t i = 0; i < sites->count; i++)
    end = apportion (results, sites->rows[i], end);
  size_t count = end - portions;
  ANNOT_SORT (portions, count, compare_names, arena);

  data->objects = ANNOT_NEW (arena, struct annot_data_object, count);
  for (struct portion *first = portions, *next = portions; first < end;
       first = next)
    {
      while (next < end && compare_names (first, next) == 0)
        next++;
      struct annot_data_object object
          = make_object (first, next - first, arena);
      const struct annot_block *header = results->profile->header;
      object.blocks
          = annot_header_count (header, ANNOT_KEY_BLOCKS, first->name);
      object.bytes
          = annot_header_count (header, ANNOT_KEY_BLOCK_BYTES, first->name);
      annot_data_cost_add (&data->total, object.cost);
      data->objects[data->n_objects++] = object;
    }
  ANNOT_SORT (data->objects, data->n_objects, compare_objects, arena);
}

struct annot_data *
annot_find_objects (const struct annot_results *results)
{
  struct annot_data *data = ANNOT_NEW (results->arena, struct annot_data, 1);
  *data = (struct annot_data){ .line_bytes = annot_line_bytes (results) };
  for (enum annot_key key = ANNOT_KEY_OBJECT_D1_MISSES;
       key <= ANNOT_KEY_OBJECT_STALL_CYCLES; key++)
    data->is_tracked |= results->totals.counts[key] > 0;
  gather_objects (data, results);
  return data;
}
