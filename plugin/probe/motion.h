/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How an address changes from one trip of a loop to the next.

   GCC's own analysis of this wants loops in a normal form, and putting them in
   it would change the code.  Ours only reads, and may be rough: it is for the
   report alone.  */
#ifndef ANNOT_MOTION_H
#define ANNOT_MOTION_H

#include "base/gcc-api.h"

namespace annot
{

struct motion
{
  /* The kind of a sum is that of the term which comes last in this list.  */
  enum kind_type
  {
    FIXED,    /* a[0]  */
    LINEAR,   /* a[2 * i]  */
    COMPUTED, /* a[b[i]], a[hash (i)]  */
    CHASED    /* p = p->next, i = next[i]  */
  } kind;

  HOST_WIDE_INT step; /* Zero unless it is LINEAR by a known constant.  */
};

/* How the address of the memory REFERENCE moves in the loop.  Needs SSA
   form.  */
motion motion_in (const class loop *, tree reference);

/* Whether POINTER, which is CHASED in the loop, starts from something like
   "table[hash % size]" or "table[hash & mask]".  */
bool starts_at_bucket (const class loop *, tree pointer);

} // namespace annot

#endif
