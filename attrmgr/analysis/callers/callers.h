/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Passing costs up the stack, to the statements that answer for them.  */
#ifndef ANNOT_ANALYSIS_CALLERS_CALLERS_H
#define ANNOT_ANALYSIS_CALLERS_CALLERS_H

#include "analysis/results/results.h"

/* How far a statement answers for what it calls.  On any stack, the innermost
   with the highest RANK does.  RANK is 0 or more, and is to take account of the
   calls that SITE was inlined through.  */
struct annot_judge
{
  int (*rank) (const struct annot_judge *judge, const struct annot_site *site);
};

#define ANNOT_RANKS 3

/* For it, the user's own lines rank above all others.  */
extern const struct annot_judge annot_own_code_judge;

/* The selected sites of RESULTS, after the costs that a call answers for have
   moved there.  Such a call may be there many times, each with only events and
   an ORIGIN.  Set *COUNT.  They are in the arena of RESULTS, as is the rest. */
struct annot_site *annot_pass_to_callers (const struct annot_results *results,
                                          const struct annot_judge *judge,
                                          size_t *count);

/* The same for the user's own code, with each site then moved out to the call
   that annot_own_caller gives.  */
struct annot_site *annot_sites_by_caller (const struct annot_results *results,
                                          size_t *count);

/* A line of the user's, and the part of some cost that was incurred under it.
 */
struct annot_own_call
{
  const struct annot_site *call;
  double share;
};

/* Largest first.  */
struct annot_own_calls
{
  struct annot_own_call *items;
  size_t count;
};

/* For one of the sites of RESULTS that is not the user's, nor inlined into the
   user's code: the calls that led to its function, by the count KEY.  */
struct annot_own_calls annot_called_from (const struct annot_results *results,
                                          const struct annot_site *site,
                                          enum annot_key key);

#endif
