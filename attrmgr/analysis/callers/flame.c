/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A context says nothing of the code that was inlined into its function.  So
   each host gets a tree of that code, and each of its contexts a copy of that
   tree, to scale.  */
#include "analysis/callers/flame.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/callers/contexts.h"
#include "base/sort.h"
#include "support/weights.h"

struct forest
{
  struct annot_arena *arena;
  htab_t table;
  struct annot_flame **flames; /* Each after its parent.  */
  size_t count;
};

/* Equal names are nearly always one string, but not those of namesakes.  */
static hashval_t
hash_flame (const void *entry)
{
  const struct annot_flame *flame = entry;
  return htab_hash_pointer (flame->parent) + htab_hash_string (flame->function);
}

static int
is_same_flame (const void *left, const void *right)
{
  const struct annot_flame *a = left, *b = right;
  return a->parent == b->parent && strcmp (a->function, b->function) == 0;
}

static struct annot_flame *
new_root (struct annot_arena *arena)
{
  struct annot_flame *root = ANNOT_NEW (arena, struct annot_flame, 1);
  *root = (struct annot_flame){ 0 };
  return root;
}

/* The child of PARENT with the name of LIKE.  A function that calls itself, or
   a part that was split off it, stays where it is.  */
static struct annot_flame *
enter (struct forest *forest, struct annot_flame *parent,
       struct annot_flame like)
{
  if (parent->function && strcmp (parent->function, like.function) == 0)
    return parent;
  like.parent = parent;
  like.own_cost = 0;
  bool is_new;
  struct annot_flame *flame
      = annot_intern (forest->table, &like, sizeof like, &is_new);
  if (is_new)
    ANNOT_APPEND (forest->arena, forest->flames, forest->count, flame);
  flame->is_inlined &= like.is_inlined;
  return flame;
}

static struct annot_flame
inlined (const char *function, const struct annot_block *block)
{
  struct annot_flame like = { .function = function, .is_inlined = true };
  if (block)
    like.position = annot_function_position (block);
  return like;
}

/* Go from FLAME, which is the host of COPY, down to COPY.  */
static struct annot_flame *
enter_copy (struct forest *forest, struct annot_flame *flame,
            const struct annot_function_copy *copy)
{
  if (!copy->caller)
    return flame;
  const struct annot_caller **callers
      = XNEWVEC (const struct annot_caller *, copy->depth);
  size_t depth = 0;
  for (const struct annot_caller *caller = copy->caller; caller->outer;
       caller = caller->outer)
    callers[depth++] = caller;
  while (depth--)
    flame = enter (forest, flame,
                   inlined (callers[depth]->function, callers[depth]->block));
  free (callers);
  return enter (forest, flame, inlined (copy->function, copy->block));
}

/* The flame of each context that is not a stray, by its index.  */
static struct annot_flame **
enter_contexts (struct forest *forest, struct annot_flame *root,
                const struct annot_contexts *contexts)
{
  struct annot_flame **flames
      = ANNOT_NEW (forest->arena, struct annot_flame *, contexts->count);
  for (size_t i = 0; i < contexts->count; i++)
    {
      const struct annot_context *context = &contexts->all[i];
      const struct annot_host *host = context->host;
      if (context->is_stray)
        continue;
      struct annot_flame *caller
          = context->parent ? flames[context->parent->index] : root;
      if (context->call)
        caller = enter_copy (forest, caller, context->call->copy);
      flames[i]
          = enter (forest, caller,
                   host ? (struct annot_flame){ .function = host->function,
                                                .position = host->position }
                        : (struct annot_flame){ .function = ANNOT_REST_NAME });
    }
  return flames;
}

/* The code of one host: ROOT is the host, and the rest is in PARTS.  */
struct pattern
{
  struct annot_flame root;
  struct forest parts;
  uint64_t cost;
};

static void
make_pattern (struct pattern *pattern, const struct annot_host *host,
              struct annot_arena *arena)
{
  *pattern = (struct pattern){
    .root.function = host->function,
    .parts = { .arena = arena,
               .table = annot_new_table (hash_flame, is_same_flame, arena) }
  };
  for (size_t i = 0; i < host->n_rows && host->rows[i]->cost > 0; i++)
    {
      const struct annot_row *row = host->rows[i];
      enter_copy (&pattern->parts, &pattern->root, row->site->copy)->own_cost
          += (uint64_t)row->cost;
      pattern->cost += (uint64_t)row->cost;
    }
}

/* The copy of PART, which is in the pattern that is being copied to its root's
   NEXT.  A part's NEXT is its copy, once it has one.  */
static struct annot_flame *
copy_part (struct forest *forest, struct annot_flame *part)
{
  while (!part->next)
    {
      struct annot_flame *outermost = part;
      while (!outermost->parent->next)
        outermost = outermost->parent;
      outermost->next = enter (forest, outermost->parent->next, *outermost);
    }
  return part->next;
}

/* Divide COST between FLAME and its inlined code, as PATTERN says.  */
static void
spread (struct forest *forest, struct annot_flame *flame,
        struct pattern *pattern, uint64_t cost)
{
  struct annot_sharing sharing = { .total = cost, .whole = pattern->cost };
  pattern->root.next = flame;
  flame->own_cost += annot_next_share (&sharing, pattern->root.own_cost);
  for (size_t i = 0; i < pattern->parts.count; i++)
    {
      struct annot_flame *part = pattern->parts.flames[i];
      uint64_t share = annot_next_share (&sharing, part->own_cost);
      part->next = NULL;
      if (share)
        copy_part (forest, part)->own_cost += share;
    }
}

ANNOT_COMPARATOR (last_name_first, struct annot_flame *,
                  strcmp ((*b)->function, (*a)->function));

static void
link_children (struct forest *forest)
{
  for (size_t i = forest->count; i-- > 0;)
    {
      struct annot_flame *flame = forest->flames[i];
      flame->cost += flame->own_cost;
      flame->parent->cost += flame->cost;
    }
  ANNOT_SORT (forest->flames, forest->count, last_name_first, forest->arena);
  for (size_t i = 0; i < forest->count; i++)
    if (forest->flames[i]->cost)
      {
        forest->flames[i]->next = forest->flames[i]->parent->first_child;
        forest->flames[i]->parent->first_child = forest->flames[i];
      }
}

const struct annot_flame *
annot_flame_of (const struct annot_results *results)
{
  struct annot_arena *arena = results->arena, scratch = { .parent = arena };
  const struct annot_contexts *contexts = results->contexts;
  uint64_t *costs = ANNOT_NEW (arena, uint64_t, contexts->count);
  annot_own_costs (contexts, results->cost_key, true, costs);

  struct forest forest
      = { arena, annot_new_table (hash_flame, is_same_flame, arena), NULL, 0 };
  struct annot_flame *root = new_root (arena);
  struct annot_flame **flames = enter_contexts (&forest, root, contexts);
  for (size_t i = 0; i < contexts->count; i++)
    if (!contexts->all[i].host && !contexts->all[i].is_stray)
      flames[i]->own_cost += costs[i];
  for (size_t h = 0; h < contexts->n_hosts; h++)
    {
      const struct annot_host *host = contexts->hosts[h];
      struct pattern pattern;
      make_pattern (&pattern, host, &scratch);
      for (size_t i = 0; i < host->n_contexts; i++)
        {
          size_t index = host->contexts[i]->index;
          if (costs[index] && !host->contexts[i]->is_stray)
            spread (&forest, flames[index], &pattern, costs[index]);
        }
      annot_arena_clear (&scratch);
    }
  link_children (&forest);
  return root;
}

const struct annot_flame *
annot_next_flame (const struct annot_flame *flame, bool skips_children)
{
  if (flame->first_child && !skips_children)
    return flame->first_child;
  while (flame && !flame->next)
    flame = flame->parent;
  return flame ? flame->next : NULL;
}
