/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a whole is shared out among named things, such as paths or functions.  */
#ifndef ANNOT_SUPPORT_WEIGHTS_H
#define ANNOT_SUPPORT_WEIGHTS_H

#include <stdint.h>

#include "support/memory.h"

struct annot_weight
{
  const char *name;
  double amount;
};

/* Set ARENA and zero the rest.  */
struct annot_weights
{
  struct annot_arena *arena;
  struct annot_weight *items;
  size_t count;
  double whole; /* The items' amounts, and any that have no name.  */
};

/* NAME, which may be null, is not copied.  */
void annot_weights_add (struct annot_weights *weights, const char *name,
                        double amount);

/* Sort WEIGHTS by name, and add up equal names.  The next three need this.  */
void annot_weights_settle (struct annot_weights *weights);

/* NAME's part of the whole, from 0 to 1.  */
double annot_share_of (const struct annot_weights *weights, const char *name);

/* The part that A and B have in common: 1 if they are shared out alike.  */
double annot_overlap (const struct annot_weights *a,
                      const struct annot_weights *b);

/* A copy of the items, heaviest first.  */
struct annot_weight *annot_weights_ranked (const struct annot_weights *weights);

/* Weights in the making, for names that recur far more often than they are new.
   Set ARENA and zero the rest.  */
struct annot_sums
{
  struct annot_arena *arena;
  htab_t entries;
};

/* Add AMOUNT to NAME, and return the sums's one copy of NAME.  */
const char *annot_sums_add (struct annot_sums *sums, const char *name,
                            double amount);

/* All of SUMS, settled.  */
struct annot_weights annot_sums_weights (const struct annot_sums *sums);

/* A whole number that is being divided in proportion to some weights, so that
   the shares add up to it.  Set TOTAL, and WHOLE to the sum of the weights.  */
struct annot_sharing
{
  uint64_t total;
  __extension__ unsigned __int128 whole, so_far;
};

/* The share of WEIGHT, rounded down.  */
static inline uint64_t
annot_share_for (const struct annot_sharing *sharing,
                 __typeof (sharing->whole) weight)
{
  return sharing->whole ? sharing->total * weight / sharing->whole : 0;
}

static inline uint64_t
annot_next_share (struct annot_sharing *sharing, uint64_t weight)
{
  uint64_t before = weight ? annot_share_for (sharing, sharing->so_far) : 0;
  return weight ? annot_share_for (sharing, sharing->so_far += weight) - before
                : 0;
}

#endif
