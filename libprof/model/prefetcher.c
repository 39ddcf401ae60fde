/* SPDX-License-Identifier: MIT */
/* A hardware prefetcher.  */

#include "model/prefetcher.h"

#include "core/machine.h"

/* The line that last missed in the page of LINE.  */
static uint64_t *
last_line_near (struct annot_prefetcher *prefetcher, uint64_t line)
{
  uint64_t page = (line << prefetcher->line_shift) / ANNOT_PAGE_BYTES;
  return &prefetcher->last_lines[page * UINT64_C (0x9e3779b97f4a7c15)
                                 >> (64 - ANNOT_STREAM_BITS)];
}

bool
annot_prefetcher_miss (struct annot_prefetcher *prefetcher, uint32_t id,
                       uint64_t address, uint64_t *wanted)
{
  struct annot_strider *strider = &prefetcher->striders[id % ANNOT_STRIDERS];
  int64_t stride = address - strider->address;
  int64_t limit = prefetcher->max_stride_bytes;
  bool is_steady
      = stride == strider->stride && stride >= -limit && stride <= limit;
  *strider = (struct annot_strider){ address, stride };

  uint64_t line = address >> prefetcher->line_shift;
  uint64_t *last = last_line_near (prefetcher, line);
  int64_t step = line - *last;
  *last = line;

  if (is_steady)
    *wanted = address + stride;
  else if (step == 1 || step == -1)
    *wanted = (line + step) << prefetcher->line_shift;
  else
    return false;

  /* A stream goes on into the next page.  */
  *last_line_near (prefetcher, *wanted >> prefetcher->line_shift) = line;
  return true;
}
