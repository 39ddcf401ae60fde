/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Memory in which a look-ahead keeps what it knows of the address space.

     before                      after
                                   take the memory and zero it
       while (...)                 while (...)
         if (rare)                   if (rare)
                                       give it back
           call ();                    call ();
                                       take the memory and zero it
                                   give it back

   A call may unmap anything, so nothing is remembered across one.  The memory
   is on the stack, where no other thread sees it.  As it is not held during a
   call that could come back, it does not pile up in a recursion.  */
#ifndef ANNOT_OPTIMIZE_PREFETCH_SCRATCH_H
#define ANNOT_OPTIMIZE_PREFETCH_SCRATCH_H

#include "optimize/prefetch/loop.h"

namespace annot::prefetch
{

/* A request for memory.  */
struct scratch
{
  class loop *scope; /* It is zeroed on the way into this.  */
  tree user;         /* Requests with the same one share their memory.  */

  /* Names of sizetype, which are copies of a dummy until the request is
     granted.  START is good only up to the next call.  */
  tree start, bytes;
};

/* How much memory the users of one scope share.  */
unsigned scratch_bytes ();

/* The best scope for the statement USER: of INNERMOST and the loops around it,
   the one in which USER runs most often between two zeroings.  USER may be a
   call that keeps the memory.  Null if it runs too seldom for a map to fill. */
class loop *scope_for (gimple *user, class loop *innermost);

/* These two leave the SSA form to be updated.  */

/* Hold so many BYTES wherever SCOPE makes no call but KEEPER, which may be
   null.  Return their address.  */
tree lend (class loop *scope, tree bytes, const gimple *keeper);

/* Find memory for REQUESTS, which are all those of the current function.  */
void grant (const std::vector<scratch> &requests);

/* GCC makes no tail call from a function with an alloca, and a program may rely
   on those.  Add passes that hide ours, which is given back before any.  */
void keep_tail_calls ();

} // namespace annot::prefetch

#endif
