/* SPDX-License-Identifier: MIT */
#include "format/merge.h"

#include "format/contexts.h"
#include "format/header.h"

static bool
is_unlabelled (const struct annot_block *block)
{
  return !block->source && !block->fingerprint;
}

/* The block of the settled PROFILE called NAME, unless it has none or many.  */
static struct annot_block *
only_block_named (const struct annot_profile *profile, const char *name)
{
  size_t i = annot_profile_seek (profile, name);
  if (!annot_profile_is_named (profile, i, name)
      || annot_profile_is_named (profile, i + 1, name))
    return NULL;
  return profile->blocks[i];
}

/* Whether INTO may have a namesake of BLOCK such that just one of the two has
   labels.  */
static bool
may_join (const struct annot_profile *into, const struct annot_block *block)
{
  const struct annot_block unlabelled = { .name = block->name };
  return is_unlabelled (block) ? into->has_labels
                               : annot_profile_find (into, &unlabelled) != NULL;
}

/* The block of INTO that BLOCK of FROM belongs to, or null if it is new.  */
static struct annot_block *
counterpart (struct annot_profile *into, const struct annot_profile *from,
             const struct annot_block *block)
{
  struct annot_block *found = annot_profile_find (into, block);
  if (!found && may_join (into, block) && only_block_named (from, block->name)
      && annot_profile_sort (into))
    return only_block_named (into, block->name);
  return found;
}

bool
annot_merge_unsorted (struct annot_profile *into,
                      const struct annot_profile *from,
                      struct annot_error *error)
{
  if ((from->header && !annot_header_merge (into, from->header, error))
      || (from->contexts
          && !annot_contexts_merge (into, from->contexts, error)))
    return false;

  /* Pair the blocks before adding any, so that INTO is sorted at most once.  */
  struct annot_block **targets
      = ANNOT_NEW (from->arena, struct annot_block *, from->n_blocks);
  if (!targets)
    return annot_fail_memory (error);
  for (size_t i = 0; i < from->n_blocks; i++)
    targets[i] = counterpart (into, from, from->blocks[i]);

  for (size_t i = 0; i < from->n_blocks; i++)
    {
      const struct annot_block *block = from->blocks[i];
      struct annot_block *target
          = targets[i] ? targets[i] : annot_profile_insert (into, block);
      if (!target
          || (is_unlabelled (target) && !is_unlabelled (block)
              && !annot_profile_relabel (into, target, block)))
        return annot_fail_memory (error);
      if (!annot_block_add (target, block, error))
        return false;
    }
  return !into->arena->exhausted || annot_fail_memory (error);
}

bool
annot_merge (struct annot_profile *into, const struct annot_profile *from,
             struct annot_error *error)
{
  return annot_profile_settle (into, error)
         && annot_merge_unsorted (into, from, error)
         && annot_profile_settle (into, error);
}
