/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Trees of contexts against the stacks that made them, and their block.  */
#include "format/contexts.h"

#include "base/pages.h"
#include "profiles.h"
#include "random.h"

enum
{
  FUNCTIONS = 40,
  DEEPEST = 12
};

struct costs
{
  uint64_t own[FUNCTIONS + 1], inclusive[FUNCTIONS + 1], total;
};

static struct annot_context_tree
new_tree (void)
{
  struct annot_context_tree tree = { .enlarge = annot_enlarge };
  CU_ASSERT_FATAL (annot_context_tree_start (&tree));
  return tree;
}

/* Count a random stack in TREE and in TRUTH.  Low functions are commoner.  */
static void
add_stack (struct annot_context_tree *tree, struct costs *truth)
{
  bool is_on_stack[FUNCTIONS + 1] = { 0 };
  uint32_t context = ANNOT_ROOT_CONTEXT, function = 0;
  for (unsigned depth = 1 + pick (DEEPEST); depth--;)
    {
      uint32_t call = function ? 2 * function + pick (2) : 0;
      function = 1 + pick (1 + pick (FUNCTIONS));
      is_on_stack[function] = true;
      context = annot_enter_context (
          tree, (struct annot_context_key){ context, call, function, 0 });
    }
  unsigned cost = 1 + pick (100);
  tree->contexts[context].counts[0] += cost;
  truth->total += cost;
  truth->own[function] += cost;
  for (function = 1; function <= FUNCTIONS; function++)
    truth->inclusive[function] += is_on_stack[function] * cost;
}

/* NAMES is null if functions go by their own numbers.  */
static struct costs
costs_in (const struct annot_context_tree *tree,
          const struct annot_context_names *names)
{
  struct costs costs = { 0 };
  for (size_t i = ANNOT_FIRST_CONTEXT; i < tree->count; i++)
    {
      uint64_t count = tree->contexts[i].counts[0];
      costs.total
          += annot_is_among_strays (tree, &tree->contexts[i]) ? 0 : count;
      for (size_t j = i; j >= ANNOT_FIRST_CONTEXT;
           j = tree->contexts[j].key.parent)
        {
          size_t function
              = names ? names[j].function : tree->contexts[j].key.function;
          if (function && j == i)
            costs.own[function] += count;
          if (function && !tree->contexts[j].is_repeat)
            costs.inclusive[function] += count;
        }
    }
  return costs;
}

static bool
has_costs (const struct annot_context_tree *tree,
           const struct annot_context_names *names, const struct costs *truth)
{
  struct costs found = costs_in (tree, names);
  return memcmp (&found, truth, sizeof found) == 0;
}

TEST (folding_and_pruning_change_no_functions_cost)
{
  struct annot_context_tree tree = new_tree (), sum = new_tree ();
  struct costs truth = { 0 };
  for (size_t most = 2000; most > 10; most /= 3)
    {
      for (int i = 0; i < 2000; i++)
        add_stack (&tree, &truth);
      CU_ASSERT (has_costs (&tree, NULL, &truth));
      annot_prune_contexts (&tree, most);
      CU_ASSERT (has_costs (&tree, NULL, &truth));
      CU_ASSERT (tree.count
                 <= 3 * most + 3 * FUNCTIONS + ANNOT_FIRST_CONTEXT + 1);
    }
  annot_move_contexts (&sum, &tree, 0);
  CU_ASSERT (has_costs (&sum, NULL, &truth));
  CU_ASSERT (has_costs (&tree, NULL, &(struct costs){ 0 }));
}

TEST (a_context_in_use_outlasts_pruning)
{
  struct annot_context_tree tree = new_tree ();
  uint32_t outer
      = annot_enter_context (&tree, (struct annot_context_key){ 0, 0, 100, 0 });
  uint32_t inner = annot_enter_context (
      &tree, (struct annot_context_key){ outer, 7, 101, 0 });
  for (int i = 0; i < 100; i++)
    add_stack (&tree, &(struct costs){ 0 });
  tree.contexts[inner].is_in_use = true;
  annot_prune_contexts (&tree, 5);
  struct annot_context_key key
      = tree.contexts[tree.contexts[inner].new_index].key;
  CU_ASSERT_EQUAL (key.function, 101);
  CU_ASSERT_EQUAL (tree.contexts[key.parent].key.function, 100);
}

/* Add to PROFILE a run of random stacks, in which a function's tag is its
   number.  */
static void
add_run (struct annot_profile *profile, struct costs *truth)
{
  struct annot_context_tree tree = new_tree ();
  for (int i = 0; i < 2000; i++)
    add_stack (&tree, truth);
  annot_prune_for_file (&tree);
  struct annot_named_contexts named
      = { &tree,
          ANNOT_NEW (&test_arena, struct annot_context_names, tree.count),
          { ANNOT_KEY_SAMPLES },
          1 };
  for (size_t i = 0; i < tree.count; i++)
    {
      struct annot_context_key key = tree.contexts[i].key;
      named.names[i] = (struct annot_context_names){ key.function, key.call / 2,
                                                     key.call % 2, 0 };
    }
  annot_add_contexts (profile, &named);
}

TEST (many_runs_keep_their_costs_in_a_file_of_bounded_size)
{
  struct annot_profile profile = { .arena = &test_arena };
  struct costs truth = { 0 };
  for (int run = 0; run < 5; run++)
    add_run (&profile, &truth);
  profile = parse (unparse (&profile));
  struct annot_named_contexts read;
  CU_ASSERT_FATAL (annot_read_contexts (&profile, &read));
  CU_ASSERT (has_costs (read.tree, read.names, &truth));
  CU_ASSERT (read.tree->count < 25000);
}

TEST (a_damaged_block_gives_a_tree)
{
  struct annot_profile profile
      = parse ("begin .contexts 7 0 0 0\n"
               "0 context:00000000000a s 000000000003,00000000000b,0,0\n"
               "0 context:00000000000b s 000000000004,00000000000a,0,0\n"
               "0 context:00000000000c s 000000000005,0000000000ff,0,0\n"
               "0 context:nonsense s 000000000006,0,0,0\n"
               "0 in:00000000000a:samples i 1\n"
               "0 in:00000000000c:samples i 2\n"
               "0 in:00000000000d:samples i 4\n"
               "end .contexts\n");
  struct annot_named_contexts read;
  CU_ASSERT_FATAL (annot_read_contexts (&profile, &read));
  CU_ASSERT_EQUAL (read.tree->count, ANNOT_FIRST_CONTEXT + 3);
  CU_ASSERT_EQUAL (costs_in (read.tree, read.names).total, 3);
}
