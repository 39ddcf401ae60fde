/* SPDX-License-Identifier: MIT */
#include "core/profile.h"

#include <math.h>
#include <string.h>

#include "core/sort.h"

#define MIN_SLOTS 64

/* A missing label comes before any other.  */
static int
compare_labels (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) : !b - !a;
}

static int
compare_identities (const struct annot_block *a, const struct annot_block *b)
{
  int order = strcmp (a->name, b->name);
  if (order == 0)
    order = compare_labels (a->source, b->source);
  if (order == 0)
    order = compare_labels (a->fingerprint, b->fingerprint);
  return order;
}

/* FNV-1a, continuing from HASH.  */
static uint64_t
hash_text (uint64_t hash, const char *text)
{
  for (; text && *text; text++)
    hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
  return hash;
}

/* The slot that holds the block like LIKE, or else the empty one for it.  */
static struct annot_block **
find_slot (const struct annot_profile *profile, const struct annot_block *like)
{
  uint64_t hash = hash_text (0xcbf29ce484222325, like->name);
  hash = hash_text (hash_text (hash, like->source), like->fingerprint);
  for (size_t i = hash ^ (hash >> 32);; i++)
    {
      struct annot_block **slot = &profile->slots[i & (profile->n_slots - 1)];
      if (!*slot || compare_identities (*slot, like) == 0)
        return slot;
    }
}

static bool
grow (struct annot_profile *profile)
{
  size_t n_slots = profile->n_slots ? 2 * profile->n_slots : MIN_SLOTS;
  struct annot_block **slots
      = ANNOT_NEW (profile->arena, struct annot_block *, n_slots);
  struct annot_block **blocks
      = ANNOT_NEW (profile->arena, struct annot_block *, n_slots / 2);
  if (!slots || !blocks)
    return false;

  memset (slots, 0, n_slots * sizeof (struct annot_block *));
  profile->slots = slots;
  profile->n_slots = n_slots;
  for (size_t i = 0; i < profile->n_blocks; i++)
    {
      blocks[i] = profile->blocks[i];
      *find_slot (profile, blocks[i]) = blocks[i];
    }
  profile->blocks = blocks;
  return true;
}

struct annot_block *
annot_profile_find (const struct annot_profile *profile,
                    const struct annot_block *like)
{
  return profile->n_slots ? *find_slot (profile, like) : NULL;
}

static bool
copy_labels (struct annot_block *block, const struct annot_block *like,
             struct annot_arena *arena)
{
  if (like->source)
    block->source = annot_arena_copy (arena, like->source);
  if (like->fingerprint)
    block->fingerprint = annot_arena_copy (arena, like->fingerprint);
  return !arena->exhausted;
}

struct annot_block *
annot_profile_insert (struct annot_profile *profile,
                      const struct annot_block *like)
{
  struct annot_arena *arena = profile->arena;
  struct annot_block *block = ANNOT_NEW (arena, struct annot_block, 1);
  if (!block || (profile->n_blocks == profile->n_slots / 2 && !grow (profile)))
    return NULL;
  *block = (struct annot_block){ .name = annot_arena_copy (arena, like->name),
                                 .line = like->line,
                                 .attrs.arena = arena };
  if (!copy_labels (block, like, arena))
    return NULL;

  *find_slot (profile, block) = block;
  profile->blocks[profile->n_blocks++] = block;
  profile->unsorted = true;
  return block;
}

struct annot_block *
annot_profile_block (struct annot_profile *profile, const char *name,
                     const char *source, uint64_t fingerprint)
{
  char digits[ANNOT_NUMBER_BYTES];
  annot_format_digest (digits, fingerprint);
  struct annot_block like
      = { .name = name, .source = source, .fingerprint = digits };
  struct annot_block *block = annot_profile_find (profile, &like);
  if (block)
    return block;

  block = annot_profile_insert (profile, &like);
  if (!block)
    return NULL;
  block->weight = profile->header ? profile->header->weight : 0;
  annot_attrs_add_text (&block->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_SOURCE,
                        source);
  annot_attrs_add_text (&block->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_FINGERPRINT,
                        digits);
  return block;
}

/* Empty SLOT, and move up the blocks that had been pushed past it.  */
static void
vacate (struct annot_profile *profile, struct annot_block **slot)
{
  *slot = NULL;
  for (size_t i = (size_t)(slot - profile->slots) + 1;; i++)
    {
      slot = &profile->slots[i & (profile->n_slots - 1)];
      struct annot_block *block = *slot;
      if (!block)
        return;
      *slot = NULL;
      *find_slot (profile, block) = block;
    }
}

bool
annot_profile_relabel (struct annot_profile *profile, struct annot_block *block,
                       const struct annot_block *like)
{
  vacate (profile, find_slot (profile, block));
  bool copied = copy_labels (block, like, profile->arena);
  *find_slot (profile, block) = block;
  return copied;
}

bool
annot_block_add (struct annot_block *into, const struct annot_block *from,
                 struct annot_error *error)
{
  into->weight += from->weight;
  if (!isfinite (into->weight))
    annot_fail (error, "the weight overflows when added");
  else if (annot_attrs_merge (&into->attrs, &from->attrs, error))
    return true;

  if (error->system)
    return false;
  struct annot_error cause = *error;
  annot_fail (error, "in '%.200s', %s", into->name, cause.message);
  error->line = from->line;
  return false;
}

bool
annot_profile_add (struct annot_profile *profile,
                   const struct annot_block *from, struct annot_error *error)
{
  struct annot_block like = *from;
  like.source
      = annot_attrs_text (&from->attrs, ANNOT_LEVEL_FN, 0, ANNOT_KEY_SOURCE);
  like.fingerprint = annot_attrs_text (&from->attrs, ANNOT_LEVEL_FN, 0,
                                       ANNOT_KEY_FINGERPRINT);
  struct annot_block *block = annot_profile_find (profile, &like);
  if (!block)
    block = annot_profile_insert (profile, &like);
  return block ? annot_block_add (block, from, error)
               : annot_fail_memory (error);
}

static int
compare_blocks (const void *a, const void *b)
{
  struct annot_block *const *block_a = a;
  struct annot_block *const *block_b = b;
  return compare_identities (*block_a, *block_b);
}

bool
annot_profile_settle (struct annot_profile *profile, struct annot_error *error)
{
  if (profile->unsorted)
    annot_sort (profile->blocks, profile->n_blocks,
                sizeof (struct annot_block *), compare_blocks, profile->arena);
  if (profile->arena->exhausted)
    return annot_fail_memory (error);
  profile->unsorted = false;

  for (size_t i = 0; i < profile->n_blocks; i++)
    if (!annot_attrs_settle (&profile->blocks[i]->attrs, error))
      return false;
  return !profile->header
         || annot_attrs_settle (&profile->header->attrs, error);
}

size_t
annot_profile_seek (const struct annot_profile *profile, const char *name)
{
  size_t low = 0;
  size_t high = profile->n_blocks;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (strcmp (profile->blocks[middle]->name, name) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

bool
annot_profile_is_named (const struct annot_profile *profile, size_t i,
                        const char *name)
{
  return i < profile->n_blocks && strcmp (profile->blocks[i]->name, name) == 0;
}
