/* SPDX-License-Identifier: MIT */
/* Who owns each byte of the address space: a radix tree, in which any entry can
   stand for all the bytes below it.

   Nothing is ever given back.  A correct program does not touch a block that it
   has freed, so it is enough that the next owner paints over the last.

   Any number of threads may look, and paint different bytes, with no lock.  */
#ifndef ANNOT_OWNERS_H
#define ANNOT_OWNERS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Any number of 31 bits.  Zero is nobody.  */
typedef uint32_t annot_owner;

#define ANNOT_ADDRESS_BITS 48

/* Set ENTRIES, which are zeroed, and CAPACITY, from 1 to 2^31.  The first entry
   is for all addresses.  Each is an owner times two, or the index of the first
   of its parts, times two plus one.  */
struct annot_owners
{
  _Atomic uint32_t *entries;
  uint64_t capacity;
  _Atomic uint64_t parts; /* The entries in use, after the first.  */
};

/* Give the BYTES at ADDRESS to OWNER.  With ROUNDS_OUT, also give it the rest
   of any page of those that is nobody's: a heap whose blocks all come from one
   statement then takes no room.  False if the entries run out.  */
bool annot_owners_paint (struct annot_owners *owners, uint64_t address,
                         uint64_t bytes, annot_owner owner, bool rounds_out);

/* An entry for 2^SHIFT bytes has parts for this power of two: three levels down
   to pages, then the 16 bytes that malloc aligns to, then bytes.  */
static inline unsigned
annot_next_shift (unsigned shift)
{
  return shift > 12 ? shift - 12 : shift > 4 ? 4 : 0;
}

static inline annot_owner
annot_owner_at (const struct annot_owners *owners, uint64_t address)
{
  const _Atomic uint32_t *entries = owners->entries;
  uint32_t entry = entries[0];
#pragma GCC unroll 5
  for (unsigned shift = ANNOT_ADDRESS_BITS; shift;
       shift = annot_next_shift (shift))
    if (entry & 1)
      entry = entries[entry / 2
                      + (address % (UINT64_C (1) << shift)
                         >> annot_next_shift (shift))];
  return entry / 2;
}

#endif
