/* SPDX-License-Identifier: MIT */
#include "format/context-tree.h"

#include <string.h>

#define MIN_CHAINS 256

/* Weights are told apart by their exponents and this many more bits.  */
#define WEIGHT_BITS 3
#define WEIGHT_CLASSES (256 << WEIGHT_BITS)

static uint32_t *
chain_of (const struct annot_context_tree *tree, struct annot_context_key key)
{
  const uint64_t factor = UINT64_C (0x9e3779b97f4a7c15);
  uint64_t hash
      = (((uint64_t)key.parent << 32 | key.call) * factor + key.function)
        * factor;
  return &tree->chains[hash >> 32 & (tree->n_chains - 1)];
}

/* The context with KEY, or 0.  */
static uint32_t
find (const struct annot_context_tree *tree, struct annot_context_key key)
{
  uint32_t index = *chain_of (tree, key);
  while (index && memcmp (&tree->contexts[index].key, &key, sizeof key) != 0)
    index = tree->contexts[index].next;
  return index;
}

static void
link_context (struct annot_context_tree *tree, uint32_t index)
{
  uint32_t *chain = chain_of (tree, tree->contexts[index].key);
  tree->contexts[index].next = *chain;
  *chain = index;
}

static void
relink (struct annot_context_tree *tree)
{
  memset (tree->chains, 0, tree->n_chains * sizeof *tree->chains);
  for (uint32_t i = ANNOT_FIRST_CONTEXT; i < tree->count; i++)
    link_context (tree, i);
}

/* Make room for COUNT contexts.  */
static bool
reserve (struct annot_context_tree *tree, size_t count)
{
  if (count > tree->capacity)
    tree->contexts = tree->enlarge (tree->contexts, &tree->capacity, count,
                                    sizeof *tree->contexts);
  if (count > tree->n_chains)
    {
      size_t n_chains = tree->n_chains ? 2 * tree->n_chains : MIN_CHAINS;
      if (n_chains > tree->chain_capacity)
        tree->chains = tree->enlarge (tree->chains, &tree->chain_capacity,
                                      n_chains, sizeof *tree->chains);
      if (n_chains > tree->chain_capacity)
        return false;
      tree->n_chains = n_chains;
      relink (tree);
    }
  return count <= tree->capacity;
}

bool
annot_context_tree_start (struct annot_context_tree *tree)
{
  if (!reserve (tree, ANNOT_FIRST_CONTEXT))
    return false;
  tree->count = ANNOT_FIRST_CONTEXT;
  memset (tree->contexts, 0, tree->count * sizeof *tree->contexts);
  return true;
}

/* Append a context that has counted nothing.  Without memory, return its
   parent.  */
static uint32_t
append (struct annot_context_tree *tree, struct annot_context_key key,
        bool is_repeat)
{
  if (!reserve (tree, tree->count + 1))
    {
      tree->has_failed = true;
      return key.parent;
    }
  struct annot_tree_context *context = &tree->contexts[tree->count];
  context->key = key;
  context->is_repeat = is_repeat;
  context->is_in_use = false;
  memset (context->counts, 0, sizeof context->counts);
  link_context (tree, tree->count);
  return tree->count++;
}

/* The context with KEY, which needs no folding.  */
static uint32_t
find_or_append (struct annot_context_tree *tree, struct annot_context_key key,
                bool is_repeat)
{
  return find (tree, key) ?: append (tree, key, is_repeat);
}

uint32_t
annot_enter_context (struct annot_context_tree *tree,
                     struct annot_context_key key)
{
  uint32_t index = find (tree, key);
  if (index)
    return index;

  /* Going back past a function's only context would lose that function.  */
  bool can_go_back = true;
  for (index = key.parent; index >= ANNOT_FIRST_CONTEXT;
       index = tree->contexts[index].key.parent)
    {
      if (tree->contexts[index].key.function == key.function)
        return can_go_back ? index : append (tree, key, true);
      can_go_back &= tree->contexts[index].is_repeat;
    }
  return append (tree, key, false);
}

static void
add_counts (uint64_t *into, const uint64_t *from)
{
  for (int i = 0; i < ANNOT_CONTEXT_COUNTERS; i++)
    into[i] += from[i];
}

static bool
is_stray (const struct annot_tree_context *context)
{
  return context->key.parent == ANNOT_STRAYS;
}

/* A context weighs its shares of all counters, with those of its descendants.
   So one that has many of the rarer events is heavy too.  */
static void
weigh (struct annot_context_tree *tree)
{
  struct annot_tree_context *contexts = tree->contexts;
  uint64_t totals[ANNOT_CONTEXT_COUNTERS] = { 0 };
  for (size_t i = 0; i < tree->count; i++)
    {
      contexts[i].weight = 0;
      if (!is_stray (&contexts[i]))
        add_counts (totals, contexts[i].counts);
    }

  for (size_t i = tree->count; i-- > ANNOT_FIRST_CONTEXT;)
    {
      struct annot_tree_context *context = &contexts[i];
      for (int c = 0; c < ANNOT_CONTEXT_COUNTERS; c++)
        if (totals[c])
          context->weight += (float)context->counts[c] / (float)totals[c];
      contexts[context->key.parent].weight += context->weight;
      contexts[context->key.parent].is_in_use |= context->is_in_use;
    }
}

/* Floats that are not negative have the order of their bits.  */
static unsigned
class_of (const struct annot_tree_context *context)
{
  union
  {
    float weight;
    uint32_t bits;
  } as = { context->weight };
  return as.bits >> (__FLT_MANT_DIG__ - 1 - WEIGHT_BITS);
}

static bool
can_be_dropped (const struct annot_tree_context *context)
{
  return context->key.function && !is_stray (context) && !context->is_in_use;
}

/* The heaviest class of weights that must go, to leave at most MOST.  */
static unsigned
heaviest_to_drop (const struct annot_context_tree *tree, size_t most)
{
  uint32_t sizes[WEIGHT_CLASSES] = { 0 };
  for (size_t i = ANNOT_FIRST_CONTEXT; i < tree->count; i++)
    sizes[class_of (&tree->contexts[i])] += can_be_dropped (&tree->contexts[i]);
  unsigned class = WEIGHT_CLASSES - 1;
  for (; class > 0 && sizes[class] <= most; class --)
    most -= sizes[class];
  return class;
}

static bool
is_light (const struct annot_tree_context *context, unsigned limit)
{
  return can_be_dropped (context) && class_of (context) <= limit;
}

/* Give the counts of the light contexts to the strays as well.  */
static void
add_strays (struct annot_context_tree *tree, unsigned limit)
{
  for (size_t i = ANNOT_FIRST_CONTEXT, end = tree->count; i < end; i++)
    if (is_light (&tree->contexts[i], limit) && tree->contexts[i].weight > 0)
      {
        struct annot_context_key key
            = { ANNOT_STRAYS, 0, tree->contexts[i].key.function };
        uint32_t stray = find_or_append (tree, key, false);
        add_counts (tree->contexts[stray].counts, tree->contexts[i].counts);
        tree->contexts[stray].weight = tree->contexts[i].weight;
      }
}

/* The tree is built again in its own room, since each old context makes at most
   one new one.  */
void
annot_prune_contexts (struct annot_context_tree *tree, size_t most)
{
  weigh (tree);
  unsigned limit = heaviest_to_drop (tree, most);
  add_strays (tree, limit);

  struct annot_tree_context *contexts = tree->contexts;
  size_t end = tree->count;
  tree->count = ANNOT_FIRST_CONTEXT;
  relink (tree);
  for (uint32_t i = 0; i < ANNOT_FIRST_CONTEXT; i++)
    contexts[i].new_index = i;
  for (size_t i = ANNOT_FIRST_CONTEXT; i < end; i++)
    {
      struct annot_tree_context old = contexts[i];
      struct annot_context_key key = old.key;
      uint32_t index = key.parent = contexts[key.parent].new_index;
      bool is_in_rest
          = index >= ANNOT_FIRST_CONTEXT && !contexts[index].key.function;
      if (is_light (&old, limit))
        key.call = key.function = 0;
      if (!is_in_rest && (old.weight > 0 || old.is_in_use))
        index = find_or_append (tree, key, old.is_repeat);
      add_counts (contexts[index].counts, old.counts);
      contexts[i].new_index = index;
    }
}

void
annot_move_contexts (struct annot_context_tree *into,
                     struct annot_context_tree *from)
{
  for (uint32_t i = 0; i < from->count; i++)
    {
      struct annot_tree_context *context = &from->contexts[i];
      struct annot_context_key key = context->key;
      key.parent = from->contexts[key.parent].new_index;
      context->new_index = i < ANNOT_FIRST_CONTEXT
                               ? i
                               : find_or_append (into, key, context->is_repeat);
      add_counts (into->contexts[context->new_index].counts, context->counts);
    }
  annot_zero_contexts (from);
}

void
annot_zero_contexts (struct annot_context_tree *tree)
{
  for (size_t i = 0; i < tree->count; i++)
    memset (tree->contexts[i].counts, 0, sizeof tree->contexts[i].counts);
}
