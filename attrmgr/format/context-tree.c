/* SPDX-License-Identifier: MIT */
#include "format/context-tree.h"

#include <string.h>

/* Recursion through more functions than this is not folded.  */
#define LONGEST_CYCLE 1024

/* A tree is bounded once it has this many contexts, about 7 MB.  */
#define MAX_CONTEXTS (1 << 16)
#define KEPT_CONTEXTS (MAX_CONTEXTS / 4)

/* What the whole of one counter weighs.  Weights are integers, since a real
   would disturb the floating-point flags of a probed program.  */
#define WHOLE_WEIGHT (UINT64_C (1) << 50)

/* Weights are told apart by their highest bit and this many more.  */
#define WEIGHT_BITS 3
#define WEIGHT_CLASSES (65 << WEIGHT_BITS)

static uint32_t *
chain_of (const struct annot_context_tree *tree, struct annot_context_key key)
{
  const uint64_t factor = UINT64_C (0x9e3779b97f4a7c15);
  uint64_t hash = (((uint64_t)key.parent << 32 | key.call) * factor
                   + ((uint64_t)key.thread << 32 | key.function))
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
  if (count > tree->capacity && tree->enlarge)
    tree->contexts = tree->enlarge (tree->contexts, &tree->capacity, count,
                                    sizeof *tree->contexts);
  if (count > tree->n_chains)
    {
      size_t n_chains = tree->n_chains ? 2 * tree->n_chains : 4;
      if (n_chains > tree->chain_capacity && tree->enlarge)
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
  tree->count = tree->n_chains = tree->count_after_bounding = 0;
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
  context->is_in_use = context->is_dispatched = false;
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
  index = key.parent;
  for (int steps = 0; index >= ANNOT_FIRST_CONTEXT && steps < LONGEST_CYCLE;
       steps++)
    {
      const struct annot_tree_context *outer = &tree->contexts[index];
      if (outer->key.function == key.function)
        return can_go_back ? index : append (tree, key, true);
      can_go_back &= outer->is_repeat;
      index = outer->key.parent;
    }
  return append (tree, key, key.parent == ANNOT_REPEATED_STRAYS);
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
  return context->key.parent == ANNOT_STRAYS
         || context->key.parent == ANNOT_REPEATED_STRAYS;
}

bool
annot_is_among_strays (const struct annot_context_tree *tree,
                       const struct annot_tree_context *context)
{
  return is_stray (context) || is_stray (&tree->contexts[context->key.parent]);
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
      if (i != ANNOT_ROOT_CONTEXT
          && !annot_is_among_strays (tree, &contexts[i]))
        add_counts (totals, contexts[i].counts);
    }

  uint64_t scales[ANNOT_CONTEXT_COUNTERS];
  for (int c = 0; c < ANNOT_CONTEXT_COUNTERS; c++)
    scales[c] = WHOLE_WEIGHT / (totals[c] ?: 1) + 1;
  for (size_t i = tree->count; i-- > ANNOT_FIRST_CONTEXT;)
    {
      struct annot_tree_context *context = &contexts[i];
      for (int c = 0; c < ANNOT_CONTEXT_COUNTERS; c++)
        context->weight += context->counts[c] * scales[c];
      contexts[context->key.parent].weight += context->weight;
      contexts[context->key.parent].is_in_use |= context->is_in_use;
    }
}

static unsigned
class_of (const struct annot_tree_context *context)
{
  if (!context->weight)
    return 0;
  int zeros = __builtin_clzll (context->weight);
  return (64 - zeros) << WEIGHT_BITS
         | context->weight << zeros << 1 >> (64 - WEIGHT_BITS);
}

static bool
can_be_dropped (const struct annot_tree_context *context)
{
  return context->key.function && !is_stray (context) && !context->is_in_use;
}

static bool
can_lose_call (const struct annot_tree_context *context)
{
  return is_stray (context) && context->key.call;
}

/* Of the contexts that FITS accepts, the heaviest class that must go to leave
   at most MOST.  */
static unsigned
heaviest_to_go (const struct annot_context_tree *tree,
                bool (*fits) (const struct annot_tree_context *), size_t most)
{
  uint32_t sizes[WEIGHT_CLASSES] = { 0 };
  for (size_t i = ANNOT_FIRST_CONTEXT; i < tree->count; i++)
    sizes[class_of (&tree->contexts[i])] += fits (&tree->contexts[i]);
  unsigned heaviest = WEIGHT_CLASSES - 1;
  for (; heaviest > 0 && sizes[heaviest] <= most; heaviest--)
    most -= sizes[heaviest];
  return heaviest;
}

static bool
is_light (const struct annot_tree_context *context, unsigned limit)
{
  return can_be_dropped (context) && class_of (context) <= limit;
}

/* Add the counts and the weight of the context FROM to the one with KEY.  */
static uint32_t
add_to_stray (struct annot_context_tree *tree, struct annot_context_key key,
              size_t from)
{
  size_t count = tree->count;
  uint32_t index = annot_enter_context (tree, key);
  struct annot_tree_context *contexts = tree->contexts;
  if (index == count)
    contexts[index].weight = 0;
  contexts[index].weight += contexts[from].weight;
  add_counts (contexts[index].counts, contexts[from].counts);
  return index;
}

/* Give the light contexts their strays, and move the counts of each subtree of
   them to its top.  */
static void
gather_light (struct annot_context_tree *tree, unsigned limit)
{
  size_t end = tree->count;
  for (size_t i = ANNOT_FIRST_CONTEXT; i < end; i++)
    {
      const struct annot_tree_context *context = &tree->contexts[i];
      struct annot_context_key key = context->key;
      key.parent = context->is_repeat ? ANNOT_REPEATED_STRAYS : ANNOT_STRAYS;
      uint32_t stray = is_light (context, limit) && context->weight > 0
                           ? add_to_stray (tree, key, i)
                           : 0;
      tree->contexts[i].new_index = stray;
    }

  for (size_t i = end; i-- > ANNOT_FIRST_CONTEXT;)
    {
      uint32_t parent = tree->contexts[i].key.parent;
      uint32_t stray = tree->contexts[parent].new_index;
      if (parent < ANNOT_FIRST_CONTEXT || !stray)
        continue;
      struct annot_context_key rest
          = { .parent = stray, .thread = tree->contexts[i].key.thread };
      if (!tree->contexts[parent].is_repeat)
        add_to_stray (tree, rest, i);
      add_counts (tree->contexts[parent].counts, tree->contexts[i].counts);
      tree->contexts[i].weight = 0;
    }
}

/* The tree is built again in its own room, since each old context makes at most
   one new one.  */
void
annot_prune_contexts (struct annot_context_tree *tree, size_t most)
{
  weigh (tree);
  unsigned limit = heaviest_to_go (tree, can_be_dropped, most);
  gather_light (tree, limit);
  unsigned stray_limit = heaviest_to_go (tree, can_lose_call, most / 2);

  struct annot_tree_context *contexts = tree->contexts;
  size_t end = tree->count;
  tree->count = ANNOT_FIRST_CONTEXT;
  relink (tree);
  for (uint32_t i = 0; i < ANNOT_FIRST_CONTEXT; i++)
    contexts[i].new_index = i;
  for (size_t i = ANNOT_FIRST_CONTEXT; i < end; i++)
    {
      struct annot_tree_context old = contexts[i];
      if (old.weight == 0 && !old.is_in_use)
        continue;
      struct annot_context_key key = old.key;
      key.parent = contexts[key.parent].new_index;
      if (is_light (&old, limit))
        key.call = key.function = 0;
      if (can_lose_call (&old) && class_of (&old) <= stray_limit)
        key.call = 0;
      uint32_t index
          = find_or_append (tree, key, old.is_repeat && key.function);
      add_counts (contexts[index].counts, old.counts);
      contexts[i].new_index = index;
    }
}

bool
annot_is_overgrown (const struct annot_context_tree *tree)
{
  return tree->count >= MAX_CONTEXTS
         && tree->count >= 2 * tree->count_after_bounding;
}

void
annot_bound_tree (struct annot_context_tree *tree)
{
  if (!annot_is_overgrown (tree))
    return;
  annot_prune_contexts (tree, KEPT_CONTEXTS);
  tree->count_after_bounding = tree->count;
}

bool
annot_has_counted (const struct annot_context_tree *tree)
{
  for (size_t i = ANNOT_FIRST_CONTEXT; i < tree->count; i++)
    for (int c = 0; c < ANNOT_CONTEXT_COUNTERS; c++)
      if (tree->contexts[i].counts[c])
        return true;
  return false;
}

void
annot_move_contexts (struct annot_context_tree *into,
                     struct annot_context_tree *from, uint32_t thread)
{
  for (uint32_t i = 0; i < from->count; i++)
    {
      struct annot_tree_context *context = &from->contexts[i];
      struct annot_context_key key = context->key;
      key.thread = thread;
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
