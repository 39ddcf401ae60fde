/* SPDX-License-Identifier: MIT */
/* Adding the calling contexts to a harvest.  */

#include "saving/sites.h"

#include "format/contexts.h"

/* A context's KEY has the ids of code.h.  TAGS are those of earlier contexts.
 */
static struct annot_context_link
link_of (struct annot_sites *sites, struct annot_context_key key,
         const annot_tag *tags)
{
  const struct annot_module *modules = sites->harvest->modules;
  struct annot_context_link link = { .parent = tags[key.parent] };
  const struct annot_block *block;
  if (key.function)
    {
      sites->function = annot_function_of_run (modules, key.function);
      if ((block = annot_own_block (sites)))
        link.function = annot_block_tag (block);
    }
  if (key.call)
    {
      const struct annot_function *f = sites->function
          = annot_function_of_instruction (modules, key.call);
      uint32_t site = f->instructions[key.call - f->first_instruction].site;
      if ((block = annot_add_position (sites, site)))
        link.call_block = annot_block_tag (block);
      link.call_op = f->sites[site].op;
    }
  return link;
}

static void
add_counts (struct annot_harvest *harvest, annot_tag context,
            const uint64_t *counts)
{
  const struct annot_machine *machine = harvest->machine;
  const struct annot_misses misses = {
    .l1 = counts[ANNOT_IN_D1_MISSES] + counts[ANNOT_IN_I1_MISSES],
    .l2 = counts[ANNOT_IN_L2_MISSES] + counts[ANNOT_IN_L2_FETCH_MISSES],
    .ll = counts[ANNOT_IN_LL_MISSES] + counts[ANNOT_IN_LL_FETCH_MISSES],
    .tlb = counts[ANNOT_IN_TLB_MISSES],
    .walks = counts[ANNOT_IN_PAGE_WALKS],
  };
  const struct
  {
    enum annot_key event;
    uint64_t count;
  } saved[] = {
    { ANNOT_KEY_D1_MISSES, counts[ANNOT_IN_D1_MISSES] },
    { ANNOT_KEY_I1_MISSES, counts[ANNOT_IN_I1_MISSES] },
    { ANNOT_KEY_INSTRUCTIONS, counts[ANNOT_IN_INSTRUCTIONS] },
    { ANNOT_KEY_L2_MISSES, counts[ANNOT_IN_L2_MISSES] },
    { ANNOT_KEY_LL_MISSES, counts[ANNOT_IN_LL_MISSES] },
    { ANNOT_KEY_MISPREDICTS, counts[ANNOT_IN_MISPREDICTS] },
    { ANNOT_KEY_STALL_CYCLES,
      annot_stall_cycles (machine, &misses)
          + counts[ANNOT_IN_MISPREDICTS] * machine->latencies.mispredict },
  };
  for (size_t i = 0; i < sizeof saved / sizeof *saved; i++)
    annot_count_in_context (&harvest->profile, context, saved[i].event,
                            saved[i].count);
}

void
annot_harvest_contexts (struct annot_harvest *harvest,
                        struct annot_context_tree *tree)
{
  annot_prune_contexts (tree, ANNOT_SAVED_CONTEXTS);
  annot_tag *tags = ANNOT_NEW (&harvest->arena, annot_tag, tree->count);
  if (!tags)
    return;
  tags[ANNOT_ROOT_CONTEXT] = 0;
  tags[ANNOT_STRAYS] = ANNOT_STRAYS_TAG;

  struct annot_sites sites = { .harvest = harvest };
  for (size_t i = ANNOT_FIRST_CONTEXT; i < tree->count; i++)
    {
      const struct annot_tree_context *context = &tree->contexts[i];
      tags[i] = annot_add_context (&harvest->profile,
                                   link_of (&sites, context->key, tags));
      add_counts (harvest, tags[i], context->counts);
    }
  ANNOT_RELEASE (sites.frames);
}
