/* SPDX-License-Identifier: MIT */
/* A hardware prefetcher, which watches the first level's misses and asks the
   second for the line that should miss next.

   It follows streams, which go through the lines of memory one by one in
   either direction whatever instructions touch them, and the steady stride of
   one instruction, up to a limit.  A prefetch always arrives in time, so the
   limit is where real ones stop doing so.

   Zeros, apart from the first two fields, are one that has seen nothing.  */
#ifndef ANNOT_PREFETCHER_H
#define ANNOT_PREFETCHER_H

#include "model/cache.h"

enum
{
  ANNOT_STREAM_BITS = 6,
  ANNOT_STRIDERS = 256
};

struct annot_strider
{
  uint64_t address;
  int64_t stride;
};

struct annot_prefetcher
{
  unsigned line_shift;
  uint32_t max_stride_bytes;
  uint64_t last_lines[1 << ANNOT_STREAM_BITS]; /* By a hash of the page.  */
  struct annot_strider striders[ANNOT_STRIDERS];
};

/* Learn of MISS, whose id tells instructions apart, and return whether to make
   the request *WANTED.  That has id 0.  */
bool annot_prefetcher_miss (struct annot_prefetcher *prefetcher,
                            const struct annot_request *miss,
                            struct annot_request *wanted);

#endif
