/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the profile says of accesses and loops, for policy.h.  */
#ifndef ANNOT_OPTIMIZE_PREFETCH_FIGURES_H
#define ANNOT_OPTIMIZE_PREFETCH_FIGURES_H

#include "base/gcc-api.h"

extern "C"
{
#include "optimize/prefetch/policy.h"
}

namespace annot::prefetch
{

/* The profile's machine and core, or else the default ones.  */
annot_hardware hardware ();

/* The statement that has the figures of ACCESS.  Where a load and its one use
   became a single instruction, that may be the use.  */
const gimple *charged_for (const gimple *access);

annot_access_figures figures_of (const gimple *access);
bool misses_often (const gimple *access);

/* The sums over all calls of the function NAME, which may be in another unit.
   They leave out the functions that were inlined in it.  */
annot_callee_figures figures_of_callee (const char *name);
const char *symbol_name (tree function);

/* A loop's figures are worked out once, and kept until forget_loops.  */
annot_loop_figures figures_of (class loop *loop);
void forget_loops ();

/* The same for those statements of LOOP that wait for ACCESS, in the iteration
   that it is made in.  */
annot_loop_figures figures_waiting_for (gimple *access, class loop *loop);

/* Whether LOAD, or a load of its loop that reads beside it, misses often.  An
   early copy of a load of "span->start" misses even if the real misses all
   fall on "span->end".  */
bool is_beside_misses (gassign *load);

/* The mispredictions that LOOP would have if its conditional moves were
   branches too.  UINT64_MAX if the profile says nothing of one of its frequent
   tests.  */
uint64_t wrong_guesses_in (class loop *loop);

} // namespace annot::prefetch

#endif
