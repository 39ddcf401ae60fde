/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choosing the loop to look ahead in, and how far, for one access.  */
#ifndef ANNOT_OPTIMIZE_PREFETCH_PLAN_H
#define ANNOT_OPTIMIZE_PREFETCH_PLAN_H

#include "optimize/prefetch/ahead.h"
#include "optimize/prefetch/figures.h"

namespace annot::prefetch
{

/* An access that misses often.  */
struct target
{
  gimple *stmt;
  const gimple *charged; /* With the FIGURES; it also gets the remarks.  */
  tree ref;
  annot_access_figures figures;

  class loop *
  home () const
  {
    return gimple_bb (stmt)->loop_father;
  }
};

struct plan
{
  target access;
  const char *obstacle; /* Why there is no plan, or else null.  */

  class loop *loop; /* The home of ACCESS, or its parent.  */
  bool past_the_end;
  unsigned distance;     /* The best, in iterations of LOOP.  */
  unsigned max_distance; /* The furthest that works.  */
  value quality;         /* Of the address; its tree is gone.  */
};

extern const char too_short[];
extern const char too_dear[];

/* Try looking ahead in LOOP for ACCESS, and leave the code as it was.  */
plan make_plan (const target &access, class loop *loop);

/* What to prefetch for INTENDED at DISTANCE; nothing on failure.  */
std::vector<address> addresses_for (const plan &intended, unsigned distance,
                                    look_ahead *ahead, value *quality);

/* Whether ADDRESSES, in the draft CODE of LOOP, are worth computing.  */
bool pays (const target &access, class loop *loop, const draft &code,
           const std::vector<address> &addresses);

} // namespace annot::prefetch

#endif
