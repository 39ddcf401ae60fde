/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/callers/selection.h"

#include "analysis/callers/contexts.h"
#include "format/header.h"
#include "support/weights.h"

/* What the contexts of one function have counted.  */
struct function_part
{
  annot_tag function;
  uint64_t all[ANNOT_N_KEYS], selected[ANNOT_N_KEYS];
  bool has_contexts;
  bool is_selected; /* Some context is, though it may have counted nothing.  */
};

/* The blocks of one function of the machine code, while they are scaled.  */
struct scaling
{
  const char *symbol;
  const struct annot_block *host;
  struct function_part part;
  uint64_t so_far[ANNOT_N_KEYS];
};

static int
is_same_scaling (const void *left, const void *right)
{
  const struct scaling *a = left, *b = right;
  return a->host == b->host && strcmp (a->symbol, b->symbol) == 0;
}

/* Add the contexts of PROFILE to PARTS, as the selected ones if they ARE.  */
static void
add_contexts (htab_t parts, const struct annot_profile *profile, bool are)
{
  struct annot_named_contexts contexts;
  annot_read_contexts (profile, &contexts);
  for (size_t i = ANNOT_FIRST_CONTEXT; i < contexts.tree->count; i++)
    {
      bool is_new;
      struct function_part *part
          = htab_find (parts, &contexts.names[i].function)
                ?: annot_intern (parts,
                                 &(struct function_part){
                                     .function = contexts.names[i].function },
                                 sizeof *part, &is_new);
      part->is_selected |= are;
      for (size_t c = 0; c < contexts.n_events; c++)
        (are ? part->selected : part->all)[contexts.events[c]]
            += contexts.tree->contexts[i].counts[c];
    }
}

static void
add_part (struct function_part *sum, const struct function_part *part)
{
  for (enum annot_key key = 0; part && key < ANNOT_N_KEYS; key++)
    {
      sum->all[key] += part->all[key];
      sum->selected[key] += part->selected[key];
      sum->has_contexts = true;
      sum->is_selected |= part->is_selected;
    }
}

static int
add_to_whole (void **slot, void *whole)
{
  const struct function_part *part = *slot;
  if (part->function)
    add_part (whole, part);
  return true;
}

/* If the host of COPY could be any of some namesakes, they all count.  One that
   has no context, as it may not if those were sampled, goes by the WHOLE.  */
static struct scaling *
scaling_of (htab_t scalings, htab_t parts, const struct annot_profile *profile,
            const struct annot_function_copy *copy,
            const struct function_part *whole)
{
  struct scaling like
      = { .symbol = annot_host_symbol (copy), .host = copy->host };
  bool is_new;
  struct scaling *scaling
      = annot_intern (scalings, &like, sizeof like, &is_new);
  for (size_t i = annot_profile_seek (profile, like.symbol);
       is_new && annot_profile_is_named (profile, i, like.symbol); i++)
    if (!like.host || like.host == profile->blocks[i])
      add_part (&scaling->part,
                htab_find (parts, &(annot_tag){
                                      annot_block_tag (profile->blocks[i]) }));
  if (!scaling->part.has_contexts)
    scaling->part = *whole;
  return scaling;
}

/* The selected part of COUNT, which is the next of KEY in SCALING.  */
static uint64_t
scale (struct scaling *scaling, enum annot_key key, uint64_t count)
{
  const struct function_part *part = &scaling->part;
  enum annot_key guide = key;
  while (guide != ANNOT_N_KEYS && !part->all[guide])
    guide = annot_guide_to (guide);
  if (guide == ANNOT_N_KEYS)
    return part->is_selected ? count : 0;

  struct annot_sharing sharing
      = { part->selected[guide], part->all[guide], scaling->so_far[key] };
  scaling->so_far[key] += count;
  return annot_next_share (&sharing, count);
}

/* A site that has lost its counts must not stay for the sake of its ratios.  */
static void
scale_block (struct annot_block *block, struct scaling *scaling,
             uint64_t *totals)
{
  struct annot_attrs *attrs = &block->attrs;
  size_t kept = 0;
  for (size_t i = 0; i < attrs->count; i++)
    {
      struct annot_attr attr = attrs->items[i];
      if (annot_key_is_count (attr.key))
        {
          attr.value.count = scale (scaling, attr.key, attr.value.count);
          totals[attr.key] += attr.value.count;
          if (!attr.value.count)
            continue;
        }
      if (annot_keys[attr.key].role != ANNOT_ROLE_BARE
          || scaling->part.is_selected)
        attrs->items[kept++] = attr;
    }
  attrs->count = kept;
}

static bool
is_of_whole_process (enum annot_key key)
{
  return key == ANNOT_KEY_CURVE || key == ANNOT_KEY_PHASE
         || key == ANNOT_KEY_HEAT || key == ANNOT_KEY_PATH
         || key == ANNOT_KEY_MISS_PATH;
}

/* Give the header of PROFILE the new TOTALS.  */
static void
correct_header (struct annot_profile *profile, const uint64_t *totals)
{
  struct annot_sharing instructions
      = { .total = totals[ANNOT_KEY_INSTRUCTIONS],
          .whole
          = annot_header_count (profile->header, ANNOT_KEY_TOTAL,
                                annot_keys[ANNOT_KEY_INSTRUCTIONS].name) };
  struct annot_attrs *attrs = &profile->header->attrs;
  size_t kept = 0;
  for (size_t i = 0; i < attrs->count; i++)
    {
      struct annot_attr attr = attrs->items[i];
      if (attr.key == ANNOT_KEY_TOTAL)
        attr.value.count = totals[annot_key_named (
            attr.suffix, strlen (attr.suffix), ANNOT_IN_OP, 0)];
      if (attr.key == ANNOT_KEY_SKIPPED || attr.key == ANNOT_KEY_DOUBTFUL)
        attr.value.count = annot_share_for (&instructions, attr.value.count);
      if (!is_of_whole_process (attr.key))
        attrs->items[kept++] = attr;
    }
  attrs->count = kept;
}

void
annot_apply_selection (struct annot_profile *profile,
                       const struct annot_thread_filter *selection)
{
  htab_t parts = annot_new_tag_table (profile->arena);
  add_contexts (parts, profile, false);
  annot_select_contexts (profile, selection);
  add_contexts (parts, profile, true);
  struct function_part whole = { 0 };
  htab_traverse_noresize (parts, add_to_whole, &whole);

  htab_t scalings
      = annot_new_table (annot_hash_name, is_same_scaling, profile->arena);
  struct annot_copies *copies = annot_copies_new (profile);
  uint64_t totals[ANNOT_N_KEYS] = { 0 };
  for (size_t i = 0; i < profile->n_blocks; i++)
    scale_block (profile->blocks[i],
                 scaling_of (scalings, parts, profile,
                             annot_copy_of (copies, i), &whole),
                 totals);
  if (profile->header)
    correct_header (profile, totals);
}
