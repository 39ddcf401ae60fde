/* SPDX-License-Identifier: MIT */
/* Painting the map of owners.  */

#include "model/owners.h"

enum
{
  PAGE_SHIFT = 12
};

struct brush
{
  struct annot_arena *arena;
  uint64_t first, last; /* Bytes.  */
  uint64_t colour;      /* An entry.  */
  bool rounds_out;
};

/* Whoever sees the entry sees all that it leads to.  */
static void
set (annot_owner_entry *entry, uint64_t value)
{
  atomic_store_explicit (entry, value, memory_order_release);
}

/* The COUNT entries below ENTRY, which it gets if it has none.  Null if memory
   runs out.  */
static annot_owner_entry *
divide (annot_owner_entry *entry, size_t count, struct annot_arena *arena)
{
  uint64_t whole = *entry;
  if (whole & 1)
    return (annot_owner_entry *)(whole - 1);
  annot_owner_entry *parts = ANNOT_NEW (arena, annot_owner_entry, count);
  if (!parts)
    return NULL;
  for (size_t i = 0; i < count; i++)
    set (&parts[i], whole);
  set (entry, (uintptr_t)parts + 1);
  return parts;
}

/* Paint what BRUSH covers of ENTRY, which is for the 2^SHIFT bytes at START.
   One that is divided stays so, since its parts could not be used again.  */
static bool
paint (const struct brush *brush, annot_owner_entry *entry, uint64_t start,
       unsigned shift)
{
  uint64_t old = *entry, end = start + (UINT64_C (1) << shift) - 1;
  if (old == brush->colour)
    return true;
  if ((!(old & 1) && brush->first <= start && end <= brush->last)
      || (!old && brush->rounds_out && shift == PAGE_SHIFT))
    {
      set (entry, brush->colour);
      return true;
    }

  unsigned next = annot_next_shift (shift);
  annot_owner_entry *parts
      = divide (entry, (size_t)1 << (shift - next), brush->arena);
  uint64_t first = brush->first > start ? brush->first - start : 0;
  uint64_t last = (brush->last < end ? brush->last : end) - start;
  for (uint64_t i = first >> next; parts && i <= last >> next; i++)
    if (!paint (brush, &parts[i], start + (i << next), next))
      return false;
  return parts;
}

bool
annot_owners_paint (struct annot_owners *owners, uint64_t address,
                    uint64_t bytes, annot_owner owner, bool rounds_out)
{
  struct brush brush = { &owners->arena, address, address + bytes - 1,
                         owner << 1, rounds_out };
  return !bytes || brush.last < address || brush.last >> ANNOT_ADDRESS_BITS
         || paint (&brush, &owners->all, 0, ANNOT_ADDRESS_BITS);
}

bool
annot_owners_agree (const struct annot_owners *owners, uint64_t address,
                    uint64_t bytes, annot_owner owner)
{
  unsigned shift;
  for (uint64_t at = address; at - address < bytes;
       at = ((at >> shift) + 1) << shift)
    if (annot_owner_at (owners, at, &shift) != owner)
      return false;
  return true;
}
