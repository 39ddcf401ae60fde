/* SPDX-License-Identifier: MIT */
/* Adding the calling contexts to a harvest.  */

#include "saving/sites.h"

#include "format/contexts.h"

/* KEY has the ids of modules/code.h.  */
static struct annot_context_names
names_of (struct annot_sites *sites, struct annot_context_key key)
{
  const struct annot_module *modules = sites->harvest->modules;
  struct annot_context_names names = { 0 };
  const struct annot_block *block;
  if (key.function)
    {
      sites->function = annot_function_of_run (modules, key.function);
      if ((block = annot_own_block (sites)))
        names.function = annot_block_tag (block);
    }
  if (key.call)
    {
      const struct annot_function *f = sites->function
          = annot_function_of_instruction (modules, key.call);
      uint32_t site = f->instructions[key.call - f->first_instruction].site;
      if ((block = annot_add_position (sites, site)))
        names.call_block = annot_block_tag (block);
      names.call_op = f->sites[site].op;
    }
  return names;
}

static const struct annot_named_contexts saved
    = { .events
        = { ANNOT_KEY_INSTRUCTIONS, ANNOT_KEY_MISPREDICTS, ANNOT_KEY_D1_MISSES,
            ANNOT_KEY_I1_MISSES, ANNOT_KEY_L2_MISSES, ANNOT_KEY_LL_MISSES,
            ANNOT_KEY_STALL_CYCLES },
        .n_events = 7 };

/* Turn the COUNTS of simulating/counts.h into those of the saved events.  */
static void
convert (uint64_t *counts, const struct annot_machine *machine)
{
  const struct annot_misses misses = {
    .l1 = counts[ANNOT_IN_D1_MISSES] + counts[ANNOT_IN_I1_MISSES],
    .l2 = counts[ANNOT_IN_L2_MISSES] + counts[ANNOT_IN_L2_FETCH_MISSES],
    .ll = counts[ANNOT_IN_LL_MISSES] + counts[ANNOT_IN_LL_FETCH_MISSES],
    .tlb = counts[ANNOT_IN_TLB_MISSES],
    .walks = counts[ANNOT_IN_PAGE_WALKS],
  };
  const uint64_t converted[ANNOT_CONTEXT_COUNTERS]
      = { counts[ANNOT_IN_INSTRUCTIONS],
          counts[ANNOT_IN_MISPREDICTS],
          counts[ANNOT_IN_D1_MISSES],
          counts[ANNOT_IN_I1_MISSES],
          counts[ANNOT_IN_L2_MISSES],
          counts[ANNOT_IN_LL_MISSES],
          annot_stall_cycles (machine, &misses)
              + counts[ANNOT_IN_MISPREDICTS] * machine->latencies.mispredict };
  memcpy (counts, converted, sizeof converted);
}

void
annot_harvest_contexts (struct annot_harvest *harvest,
                        struct annot_context_tree *tree,
                        const struct annot_labels *labels)
{
  for (size_t i = 0; i < tree->count; i++)
    convert (tree->contexts[i].counts, harvest->machine);
  annot_prune_for_file (tree);

  struct annot_named_contexts contexts = saved;
  contexts.tree = tree;
  contexts.names
      = ANNOT_NEW (&harvest->arena, struct annot_context_names, tree->count);
  if (!contexts.names)
    return;
  struct annot_sites sites = { .harvest = harvest };
  for (size_t i = 0; i < tree->count; i++)
    contexts.names[i] = names_of (&sites, tree->contexts[i].key);
  ANNOT_RELEASE (sites.frames);
  annot_label_contexts (&harvest->profile, &contexts, labels);
  annot_add_contexts (&harvest->profile, &contexts);
}
