/* SPDX-License-Identifier: MIT */
/* An annotation file in memory.

   A producer builds one like this, and need check only for null blocks:

     struct annot_profile profile = { .arena = &arena };
     annot_header_create (&profile, 1, machine, annot_all_events ());
     annot_header_add_build (&profile, module, digest);
     block = annot_profile_block (&profile, "main", "/src/x.c", fingerprint);
     annot_attrs_add_number (&block->attrs, ANNOT_LEVEL_OP, 7,
                             ANNOT_KEY_READS, 4096);
     annot_deposit (&profile, "x.annot", &outcome, &error);  */
#ifndef ANNOT_FORMAT_PROFILE_H
#define ANNOT_FORMAT_PROFILE_H

#include "format/attrs.h"

/* What lies between a "begin" and its "end": a function, or a copy of one
   that was inlined (see stack.h).  */
struct annot_block
{
  /* These three identify the block.  SOURCE and FINGERPRINT are the values of
     the attributes so called, or null.  */
  const char *name;
  const char *source;
  const char *fingerprint;

  double weight; /* The runs that it took part in.  */
  uint64_t line; /* The line of its first "begin", if it came from a file.  */
  struct annot_attrs attrs;
};

struct annot_slot;

/* Set ARENA and zero the rest.  Everything in the profile lives there.  */
struct annot_profile
{
  struct annot_arena *arena;
  struct annot_block *header;   /* See header.h; null if there is none.  */
  struct annot_block *contexts; /* Likewise; see contexts.h.  */

  /* The other blocks; once settled, by name, source and fingerprint.  */
  struct annot_block **blocks;
  size_t n_blocks;
  bool unsorted;
  bool has_labels; /* Some block has a source or a fingerprint.  */

  /* A hash table of BLOCKS, which has room for N_SLOTS / 2 blocks.  */
  struct annot_slot *slots;
  size_t n_slots;

  /* Null, or a profile that this one is being read only to be merged into.
     Blocks that SUM has are then added to it as they are read, which saves
     time and memory, and stay empty here.  */
  struct annot_profile *sum;
};

/* The block of NAME, which was defined in the file with the absolute path
   SOURCE.  If it is new, it gets its source and fingerprint attributes and the
   header's weight.  Strings are copied.  Null if memory runs out.  */
struct annot_block *annot_profile_block (struct annot_profile *profile,
                                         const char *name, const char *source,
                                         uint64_t fingerprint);

/* The block with the identity of LIKE, or null.  */
struct annot_block *annot_profile_find (const struct annot_profile *profile,
                                        const struct annot_block *like);

/* Add a block with the identity of LIKE, which must be new, and with no
   weight or attributes.  Null if memory runs out.  */
struct annot_block *annot_profile_insert (struct annot_profile *profile,
                                          const struct annot_block *like);

/* Give BLOCK, which has no labels and is alone in its name, the source and
   fingerprint of LIKE.  */
bool annot_profile_relabel (struct annot_profile *profile,
                            struct annot_block *block,
                            const struct annot_block *like);

/* Add the weight and the settled attributes of FROM to INTO.  An error has
   FROM's line.  */
bool annot_block_add (struct annot_block *into, const struct annot_block *from,
                      struct annot_error *error);

/* The text label KEY of BLOCK's function, such as its file; or null.  */
static inline const char *
annot_block_text (const struct annot_block *block, enum annot_key key)
{
  return annot_attrs_text (&block->attrs, ANNOT_LEVEL_FN, 0, key);
}

/* The count or numeric label KEY of BLOCK's function, or 0.  */
static inline uint64_t
annot_block_number (const struct annot_block *block, enum annot_key key)
{
  return annot_attrs_number (&block->attrs, ANNOT_LEVEL_FN, 0, key);
}

/* Set BLOCK's source and fingerprint from its attributes, which are in order.
 */
void annot_block_identify (struct annot_block *block);

/* Add FROM to the block with its identity, which may be new.  */
bool annot_profile_add (struct annot_profile *profile,
                        const struct annot_block *from,
                        struct annot_error *error);

/* Sort the blocks.  Fails only if memory runs out.  */
bool annot_profile_sort (struct annot_profile *profile);

/* Sort the blocks, settle their attributes and derive those of derive.h.  Fails
   if memory has run out at any time, or a sum overflows.  */
bool annot_profile_settle (struct annot_profile *profile,
                           struct annot_error *error);

/* The index in a settled PROFILE of the first block whose name is not before
   NAME.  */
size_t annot_profile_seek (const struct annot_profile *profile,
                           const char *name);

/* Whether PROFILE has a block of index I, and it is called NAME.  */
bool annot_profile_is_named (const struct annot_profile *profile, size_t i,
                             const char *name);

/* The next block of the settled PROFILE that is FUNCTION itself or an inlined
   copy of it, or null after the last.  *I starts at 0.  */
struct annot_block *annot_next_copy (const struct annot_profile *profile,
                                     const char *function, size_t *i);

#endif
