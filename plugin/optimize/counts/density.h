/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From samples to rough counts.  A block takes time in proportion to its count
   and its size, but only roughly, and most blocks get too few samples to tell.
   So the counts are those of the likeliest branch probabilities, given both the
   samples and the compiler's guesses.  Of two like arms that were guessed even,
   one with the only sample gets 64%, and one with all of ten 83%.  */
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

/* Set the counts in FLOW from its guesses and from SAMPLED, which goes by
   block.  False if there are no samples, or the loops defy walk.h.  */
bool annot_fit_samples (const struct annot_flow *flow,
                        const struct annot_sampled_block *sampled);

#endif
