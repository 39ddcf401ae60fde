/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The stacks of a profile by the names of their functions, inlined ones too, as
   a flame graph shows them.  */
#ifndef ANNOT_ANALYSIS_CALLERS_FLAME_H
#define ANNOT_ANALYSIS_CALLERS_FLAME_H

#include "analysis/results/results.h"

struct annot_flame
{
  /* These two identify it.  The root has neither.  */
  struct annot_flame *parent;
  const char *function;

  struct annot_position position; /* Of the function, if that is known.  */
  bool is_inlined;                /* At all of its parent's calls to it.  */

  uint64_t own_cost, cost; /* The second is with its children's.  */
  struct annot_flame *first_child, *next; /* By name.  None costs nothing.  */
};

/* The root for the cost_key of RESULTS, in its arena.  It costs as much as the
   selected sites.  */
const struct annot_flame *annot_flame_of (const struct annot_results *results);

/* What follows FLAME when parents come before their children, or null.  With
   SKIPS_CHILDREN, its own are passed over.  */
const struct annot_flame *annot_next_flame (const struct annot_flame *flame,
                                            bool skips_children);

#endif
