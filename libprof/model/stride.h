/* SPDX-License-Identifier: MIT */
/* The commonest distance between one access's misses, found by a vote.

   A stride that makes up more than half is always found.  Its count leaves out
   the times before it last took the lead, so it is never too high.  Zeros are
   a vote that has not begun.  */
#ifndef ANNOT_STRIDE_H
#define ANNOT_STRIDE_H

#include <stdint.h>

struct annot_stride
{
  uint64_t last_address;
  int64_t bytes;  /* The stride in the lead.  */
  uint64_t lead;  /* Votes for it, less those against.  */
  uint64_t count; /* Votes for it.  */
};

static inline void
annot_stride_miss (struct annot_stride *stride, uint64_t address)
{
  int64_t bytes = address - stride->last_address;
  stride->last_address = address;
  if (bytes == stride->bytes)
    {
      stride->lead++;
      stride->count++;
    }
  else if (stride->lead > 1)
    stride->lead--;
  else
    *stride = (struct annot_stride){ address, bytes, 1, 1 };
}

/* Let INTO stand for FROM as well, WEIGHT times.  */
static inline void
annot_stride_merge (struct annot_stride *into, const struct annot_stride *from,
                    uint64_t weight)
{
  uint64_t count = weight * from->count;
  if (into->bytes == from->bytes)
    into->count += count;
  else if (into->count < count)
    {
      *into = *from;
      into->count = count;
    }
}

#endif
