/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From samples to rough counts.  A block takes time in proportion to its count
   and its size, so its samples per byte stand for its count.  */
#ifndef ANNOT_COUNTS_DENSITY_H
#define ANNOT_COUNTS_DENSITY_H

#include "optimize/counts/flow.h"

/* The code that runs between two samples: a millisecond's worth.  */
#define ANNOT_BYTES_PER_SAMPLE (1 << 24)

struct annot_sampled_block
{
  double samples;
  double code_bytes; /* 0 if it has no code of its own.  */
};

/* Give the N BLOCKS, which have their guesses, the evidence of SAMPLED.  One
   with code but no samples gets the compiler's guess, up to half a sample's
   worth.  False if there are no samples at all.  */
bool annot_weigh_samples (struct annot_flow_block *blocks,
                          const struct annot_sampled_block *sampled,
                          uint32_t n);

#endif
