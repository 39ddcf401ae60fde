/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The circulation that is nearest to a set of wishes.

   Each arc wishes for some flow, and has a price for each unit less or more.
   The cheapest flows that leave every node as they enter it are a minimum-cost
   circulation.  */
#ifndef ANNOT_COUNTS_NETWORK_H
#define ANNOT_COUNTS_NETWORK_H

#include <stdint.h>

/* No wish may be greater, so that no sum overflows.  */
#define ANNOT_MAX_FLOW ((int64_t)1 << 40)

/* The nearest wish to COUNT, which is not negative.  */
static inline int64_t
annot_saturate (double count)
{
  return count < ANNOT_MAX_FLOW ? (int64_t)(2 * count + 1) / 2 : ANNOT_MAX_FLOW;
}

struct annot_prices
{
  int32_t below, above; /* Neither is negative.  */
};

struct annot_arc
{
  uint32_t from, to;
  int64_t wish;
  struct annot_prices prices;
  int64_t flow; /* The result, which is never negative.  */
};

/* Set the flows of the N_ARCS ARCS between N_NODES nodes.  */
void annot_circulate (struct annot_arc *arcs, uint32_t n_arcs,
                      uint32_t n_nodes);

#endif
