/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Going back to the plain loop when its data fits in the cache.

   A loop that missed in training may later be given a small table, and then its
   look-ahead only slows it down.  So the loop watches the first addresses of
   one access.  If they go to and fro in a small range, it jumps into a copy of
   itself that has no look-ahead, and carries on there:

       for (i = 0; i < n; i++)
         {
           prefetch (&count[key[i + 64]]);
           count[key[i]]++;
           if (i == 16 && the addresses so far were like that)
             goto plain;
         }
       ...
       for (; i < n; i++)
         {
           count[key[i]]++;
         plain:;
         }

   The watch adds only loads that an inner loop is about to make in its first
   trip (opens_its_loop), so it is safe in any loop.  */
#ifndef ANNOT_OPTIMIZE_PREFETCH_PLAIN_COPY_H
#define ANNOT_OPTIMIZE_PREFETCH_PLAIN_COPY_H

#include "optimize/prefetch/plan.h"

namespace annot::prefetch
{

/* A loop and its copy, which nothing leads to yet.  */
struct plain_copy
{
  class loop *original, *copy;
  target watched;
  uint64_t near_bytes;
  std::vector<std::pair<tree, tree>> variables; /* Their headers' PHIs.  */

  /* If WATCHED is in an inner loop, its address in the first trip; or null.  */
  tree first_trip = NULL_TREE;
};

/* Copy the loops around PLANS that deserve it, before those are carried out. */
std::vector<plain_copy> make_plain_copies (const std::vector<plan> &plans);

/* Afterwards, add the watch and the jump.  This leaves the SSA form to be
   updated.  */
void connect (const plain_copy &plain);

} // namespace annot::prefetch

#endif
