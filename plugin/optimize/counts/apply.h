/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Putting inferred counts on the current function.  */
#ifndef ANNOT_COUNTS_APPLY_H
#define ANNOT_COUNTS_APPLY_H

#include "optimize/counts/evidence.h"

namespace annot
{

/* Set the counts, the probabilities and the trip counts from GRAPH.  Unless
   TRUSTS_ZEROS, nothing is marked as never executed.  */
void apply_counts (const flow_graph &graph, bool trusts_zeros);

/* The function never ran.  It keeps its guesses, for where it is inlined.  */
void apply_no_executions ();

/* Raise each function's count to the sum of its calls.  Functions are counted
   one by one and may disagree, which GCC's cloning takes to be impossible.  */
void reconcile_calls ();

/* Scale each of the SAMPLED functions up, until it has more entries than the
   unit has calls of it.  Or GCC, having inlined those, would take it for dead,
   though calls that had no samples remain.  */
void cover_calls (const std::set<function *> &sampled);

} // namespace annot

#endif
