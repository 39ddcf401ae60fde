/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/compare/revisions.h"

#include <stdlib.h>

#include "format/sampled.h"

struct namesakes
{
  const char *symbol;
  struct annot_revision *first;
};

static bool
is_same_text (const char *a, const char *b)
{
  return strcmp (a ?: "", b ?: "") == 0;
}

struct annot_revision *
annot_first_namesake (const struct annot_revisions *all, const char *symbol)
{
  const struct namesakes *namesakes = htab_find (all->by_symbol, &symbol);
  return namesakes ? namesakes->first : NULL;
}

/* Among the namesakes from EACH on, the one that BLOCK is a copy of; or null.
 */
static struct annot_revision *
find_original (struct annot_revision *each, const struct annot_block *block)
{
  while (each
         && !(is_same_text (each->block->source, block->source)
              && is_same_text (each->block->fingerprint, block->fingerprint)))
    each = each->namesake;
  return each;
}

struct annot_revision *
annot_revision_of (const struct annot_revisions *all,
                   const struct annot_function_copy *copy)
{
  return find_original (annot_first_namesake (all, copy->symbol), copy->block);
}

struct annot_revision *
annot_calling_revision (const struct annot_revisions *all,
                        const struct annot_caller *caller)
{
  return caller->block ? find_original (
             annot_first_namesake (all, caller->symbol), caller->block)
                       : NULL;
}

/* A function may consist of nothing but inlined calls.  */
static void
note_run (const struct annot_revisions *all,
          const struct annot_function_copy *copy)
{
  struct annot_revision *frame = annot_revision_of (all, copy);
  for (const struct annot_caller *caller = copy->caller; frame;
       caller = caller->outer)
    {
      frame->has_run = true;
      frame->has_run_out_of_line |= !caller;
      if (!caller)
        return;
      frame = annot_calling_revision (all, caller);
    }
}

/* Add the function SYMBOL that BLOCK is a copy of, unless ALL has it.  */
static void
add_revision (struct annot_revisions *all, const char *symbol,
              const struct annot_block *block)
{
  bool is_new;
  struct namesakes *namesakes
      = annot_intern (all->by_symbol, &(struct namesakes){ .symbol = symbol },
                      sizeof *namesakes, &is_new);
  if (is_new)
    namesakes->symbol = annot_arena_copy (all->profile->arena, symbol);
  if (find_original (namesakes->first, block))
    return;
  *all->end = (struct annot_revision){ .symbol = namesakes->symbol,
                                       .block = block,
                                       .namesake = namesakes->first };
  namesakes->first = all->end++;
}

struct annot_revisions
annot_list_revisions (const struct annot_results *results)
{
  const struct annot_profile *profile = results->profile;
  struct annot_revisions all
      = { .profile = profile,
          .by_symbol = annot_new_name_table (results->arena) };
  all.begin = all.end
      = ANNOT_NEW (results->arena, struct annot_revision, profile->n_blocks);

  /* A function's own block sorts before its inlined copies.  */
  struct annot_arena scratch = { .parent = results->arena };
  for (size_t i = 0; i < profile->n_blocks; i++)
    {
      struct annot_stack stack;
      annot_stack_split (profile->blocks[i]->name, &stack, &scratch);
      add_revision (&all, stack.function, profile->blocks[i]);
      annot_arena_clear (&scratch);
    }

  const struct annot_site *sites = results->selected;
  for (size_t i = 0; i < results->n_selected; i++)
    if (i == 0 || sites[i].copy != sites[i - 1].copy)
      note_run (&all, sites[i].copy);
  return all;
}

/* Find in PROFILE the function of the old BLOCK.  A sampled one may now start
   on another line, and its ops are relative to that.  */
static bool
look_up (const struct annot_profile *profile, const struct annot_block *block,
         const char *symbol, const char *source, struct annot_function *match,
         struct annot_error *error)
{
  if (annot_block_is_sampled (block))
    return annot_lookup_samples (profile, symbol, source,
                                 annot_block_number (block, ANNOT_KEY_LINE),
                                 match, error)
           && (match->n_copies
               || annot_lookup_samples (profile, symbol, source, 0, match,
                                        error));
  const struct annot_definition definition
      = { symbol, source, strtoull (block->fingerprint ?: "", NULL, 16),
          annot_block_text (block, ANNOT_KEY_SHAPE) ?: "" };
  return annot_lookup_function (profile, &definition, match, error);
}

/* Among the namesakes from EACH on, the probed one from nearest to SOURCE.  */
static struct annot_revision *
find_nearest (struct annot_revision *each, const char *source)
{
  struct annot_revision *nearest = NULL;
  for (size_t most = 0; each; each = each->namesake)
    {
      size_t shared
          = annot_shared_components (each->block->source ?: "", source);
      if (shared > most && !annot_block_is_sampled (each->block))
        {
          most = shared;
          nearest = each;
        }
    }
  return nearest;
}

static bool
differ_if_known (const struct annot_revision *a, const struct annot_revision *b,
                 enum annot_key key)
{
  const char *ours = annot_block_text (a->block, key);
  const char *theirs = annot_block_text (b->block, key);
  return ours && theirs && strcmp (ours, theirs) != 0;
}

/* The fingerprint of a sampled function tells only its line.  */
static bool
is_edit (const struct annot_revision *old, const struct annot_revision *new)
{
  return strcmp (old->symbol, new->symbol) != 0
         || differ_if_known (old, new, ANNOT_KEY_SHAPE)
         || (differ_if_known (old, new, ANNOT_KEY_FINGERPRINT)
             && !annot_block_is_sampled (old->block));
}

bool
annot_pair_revision (struct annot_revision *old, const char *symbol,
                     const char *source, const struct annot_revisions *after,
                     struct annot_error *error)
{
  struct annot_function *match = &old->match;
  if (!look_up (after->profile, old->block, symbol, source ?: "", match, error))
    return false;

  struct annot_revision *namesakes = annot_first_namesake (after, symbol);
  struct annot_revision *new
      = match->n_copies ? find_original (namesakes, match->copies->block)
        : match->match == ANNOT_CHANGED ? find_nearest (namesakes, source ?: "")
                                        : NULL;
  if (!new)
    return true;
  old->counterpart = new;
  old->is_edited = is_edit (old, new);

  /* Of several that lead to NEW, one that is the same has the best claim.  */
  if (!new->counterpart || !old->is_edited)
    {
      new->counterpart = old;
      new->is_edited = old->is_edited;
    }
  return true;
}

/* The lookup calls the profile that it searches the old one.  */
bool
annot_follow_op (const struct annot_revision *old, uint32_t *op)
{
  uint32_t id = *op;
  if (!old->counterpart
      || !annot_lookup_id (&old->match, ANNOT_TO_OLD, ANNOT_LEVEL_OP, &id))
    return false;
  *op = id;
  return true;
}

bool
annot_is_own_code (const struct annot_revision *revision)
{
  struct annot_position position = annot_function_position (revision->block);
  return annot_block_is_sampled (revision->block)
             ? annot_is_own_line (&position)
             : !annot_is_in_system_header (&position);
}
