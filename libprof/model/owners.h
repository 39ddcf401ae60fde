/* SPDX-License-Identifier: MIT */
/* Who owns each byte of the address space: a radix tree, in which any entry can
   stand for all the bytes below it.

   Nothing is ever given back.  A correct program does not touch a block that it
   has freed, so it is enough that the next owner paints over the last.

   One thread at a time may paint, while any number look.  */
#ifndef ANNOT_OWNERS_H
#define ANNOT_OWNERS_H

#include <stdatomic.h>
#include <stdint.h>

#include "core/arena.h"

/* Any number of 63 bits.  Zero is nobody.  */
typedef uint64_t annot_owner;

/* An owner times two, or the address of the next level's entries plus one.  */
typedef _Atomic uint64_t annot_owner_entry;

#define ANNOT_ADDRESS_BITS 48

/* Set the arena and zero the rest.  */
struct annot_owners
{
  struct annot_arena arena;
  annot_owner_entry all;
};

/* Give the BYTES at ADDRESS to OWNER.  With ROUNDS_OUT, also give it the rest
   of any page of those that is nobody's: a heap whose blocks all come from one
   statement then takes no room.  False if memory runs out.  */
bool annot_owners_paint (struct annot_owners *owners, uint64_t address,
                         uint64_t bytes, annot_owner owner, bool rounds_out);

/* Whether OWNER has all of the BYTES at ADDRESS.  */
bool annot_owners_agree (const struct annot_owners *owners, uint64_t address,
                         uint64_t bytes, annot_owner owner);

/* An entry for 2^SHIFT bytes divides into entries for this power of two: three
   levels down to pages, then the 16 bytes that malloc aligns to, then bytes. */
static inline unsigned
annot_next_shift (unsigned shift)
{
  return shift > 12 ? shift - 12 : shift > 4 ? 4 : 0;
}

/* The owner of ADDRESS, who has all the 2^*SHIFT bytes around it.  */
static inline annot_owner
annot_owner_at (const struct annot_owners *owners, uint64_t address,
                unsigned *shift)
{
  uint64_t entry = owners->all;
  for (*shift = ANNOT_ADDRESS_BITS; entry & 1;)
    {
      uint64_t offset = address & ((UINT64_C (1) << *shift) - 1);
      *shift = annot_next_shift (*shift);
      entry = ((const annot_owner_entry *)(entry - 1))[offset >> *shift];
    }
  return entry >> 1;
}

#endif
