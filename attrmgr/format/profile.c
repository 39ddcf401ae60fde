/* SPDX-License-Identifier: MIT */
#include "format/profile.h"

#include <math.h>
#include <string.h>

#include "base/sort.h"
#include "base/text.h"
#include "format/derive.h"
#include "format/stack.h"

#define MIN_SLOTS 8

/* With the hash at hand, a search touches no block but the one that it finds.
 */
struct annot_slot
{
  struct annot_block *block;
  uint64_t hash;
};

/* A missing label comes before any other.  */
static int
compare_labels (const char *a, const char *b)
{
  return a && b ? strcmp (a, b) : !b - !a;
}

static int
compare_identities (const struct annot_block *a, const struct annot_block *b)
{
  return strcmp (a->name, b->name) ?: compare_labels (a->source, b->source) ?: compare_labels (a->fingerprint, b->fingerprint);
}

/* Mix TEXT into HASH, a word at a time, since C++ names are long.  */
static uint64_t
hash_text (uint64_t hash, const char *text)
{
  for (size_t left = text ? strlen (text) : 0; left > 0;)
    {
      uint64_t word = 0;
      size_t taken = left < sizeof word ? left : sizeof word;
      memcpy (&word, text, taken);
      hash = (hash ^ word) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 32;
      text += taken;
      left -= taken;
    }
  return hash;
}

static uint64_t
hash_identity (const struct annot_block *block)
{
  return hash_text (hash_text (hash_text (0, block->name), block->source),
                    block->fingerprint);
}

/* The slot that holds the block like LIKE, or else the empty one for it.  */
static struct annot_slot *
find_slot (const struct annot_profile *profile, const struct annot_block *like,
           uint64_t hash)
{
  for (size_t i = hash >> 32;; i++)
    {
      struct annot_slot *slot = &profile->slots[i & (profile->n_slots - 1)];
      if (!slot->block
          || (slot->hash == hash
              && compare_identities (slot->block, like) == 0))
        return slot;
    }
}

static void
occupy (struct annot_profile *profile, struct annot_block *block, uint64_t hash)
{
  *find_slot (profile, block, hash) = (struct annot_slot){ block, hash };
}

static bool
grow (struct annot_profile *profile)
{
  const struct annot_profile old = *profile;
  size_t n_slots = old.n_slots ? 2 * old.n_slots : MIN_SLOTS;
  struct annot_slot *slots = ANNOT_NEW (old.arena, struct annot_slot, n_slots);
  struct annot_block **blocks
      = ANNOT_NEW (old.arena, struct annot_block *, n_slots / 2);
  if (!slots || !blocks)
    return false;

  profile->slots = memset (slots, 0, n_slots * sizeof *slots);
  profile->n_slots = n_slots;
  profile->blocks = blocks;
  for (size_t i = 0; i < old.n_slots; i++)
    if (old.slots[i].block)
      occupy (profile, old.slots[i].block, old.slots[i].hash);
  for (size_t i = 0; i < old.n_blocks; i++)
    blocks[i] = old.blocks[i];
  return true;
}

struct annot_block *
annot_profile_find (const struct annot_profile *profile,
                    const struct annot_block *like)
{
  if (!profile->n_slots)
    return NULL;
  return find_slot (profile, like, hash_identity (like))->block;
}

static bool
copy_labels (struct annot_profile *profile, struct annot_block *block,
             const struct annot_block *like)
{
  struct annot_arena *arena = profile->arena;
  profile->has_labels |= like->source || like->fingerprint;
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
  if (!copy_labels (profile, block, like))
    return NULL;

  occupy (profile, block, hash_identity (block));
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
vacate (struct annot_profile *profile, struct annot_slot *slot)
{
  slot->block = NULL;
  for (size_t i = (size_t)(slot - profile->slots) + 1;; i++)
    {
      slot = &profile->slots[i & (profile->n_slots - 1)];
      struct annot_block *block = slot->block;
      if (!block)
        return;
      slot->block = NULL;
      occupy (profile, block, slot->hash);
    }
}

bool
annot_profile_relabel (struct annot_profile *profile, struct annot_block *block,
                       const struct annot_block *like)
{
  vacate (profile, find_slot (profile, block, hash_identity (block)));
  bool copied = copy_labels (profile, block, like);
  occupy (profile, block, hash_identity (block));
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

void
annot_block_identify (struct annot_block *block)
{
  block->source = annot_block_text (block, ANNOT_KEY_SOURCE);
  block->fingerprint = annot_block_text (block, ANNOT_KEY_FINGERPRINT);
}

bool
annot_profile_add (struct annot_profile *profile,
                   const struct annot_block *from, struct annot_error *error)
{
  struct annot_block *block = annot_profile_find (profile, from);
  if (!block)
    block = annot_profile_insert (profile, from);
  return block ? annot_block_add (block, from, error)
               : annot_fail_memory (error);
}

ANNOT_COMPARATOR (compare_blocks, struct annot_block *,
                  compare_identities (*a, *b));

bool
annot_profile_sort (struct annot_profile *profile)
{
  if (profile->unsorted)
    profile->unsorted = !ANNOT_SORT (profile->blocks, profile->n_blocks,
                                     compare_blocks, profile->arena);
  return !profile->unsorted;
}

bool
annot_profile_settle (struct annot_profile *profile, struct annot_error *error)
{
  if (!annot_profile_sort (profile) || profile->arena->exhausted)
    return annot_fail_memory (error);
  for (size_t i = 0; i < profile->n_blocks; i++)
    if (!annot_attrs_settle (&profile->blocks[i]->attrs, error))
      return false;
  if ((profile->header && !annot_attrs_settle (&profile->header->attrs, error))
      || (profile->contexts
          && !annot_attrs_settle (&profile->contexts->attrs, error)))
    return false;
  annot_derive (profile);
  return !profile->arena->exhausted || annot_fail_memory (error);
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

struct annot_block *
annot_next_copy (const struct annot_profile *profile, const char *function,
                 size_t *i)
{
  if (*i == 0)
    *i = annot_profile_seek (profile, function);
  for (const char *rest; *i < profile->n_blocks
                         && (rest = annot_after_prefix (
                                 profile->blocks[(*i)++]->name, function));)
    if (!*rest || *rest == ANNOT_STACK_SEPARATOR)
      return profile->blocks[*i - 1];
  return NULL;
}
