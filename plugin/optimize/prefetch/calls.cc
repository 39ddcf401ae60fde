/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Calls that stand between a loop and the misses that it could prefetch.  */

#include "optimize/prefetch/calls.h"

#include "base/statements.h"
#include "optimize/common/profile.h"
#include "optimize/prefetch/figures.h"

namespace annot
{
namespace
{

bool
is_in_loop (const gimple *stmt)
{
  return stmt && bb_loop_depth (gimple_bb (stmt)) != 0;
}

/* Whether STMT, in FN, is in a loop that is too long to be foreseen from the
   loop around a call.  The probes of a hash table are not.  */
bool
is_in_long_loop (const gimple *stmt, function *fn)
{
  profile_count most = ENTRY_BLOCK_PTR_FOR_FN (fn)->count.apply_scale (
      prefetch_max_inner_trips, 1);
  basic_block bb = gimple_bb (stmt);
  return is_in_loop (stmt)
         && (bb_loop_depth (bb) > 1
             || !(bb->loop_father->header->count < most));
}

bool
is_costly_access (const gimple *stmt)
{
  return prefetch::misses_often (stmt) && is_costly (site_of (stmt));
}

/* This includes the calls that are to be inlined in NODE.  */
bool
misses_outside_long_loops (const cgraph_node *node)
{
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (!call->inline_failed && !is_in_loop (call->call_stmt)
        && misses_outside_long_loops (call->callee))
      return true;

  while (node->clone_of)
    node = node->clone_of;
  bool found = false;
  if (function *fn = DECL_STRUCT_FUNCTION (node->decl); fn && fn->cfg)
    for_each_statement (fn, [&] (gimple *stmt) {
      found = found
              || (!is_gimple_call (stmt) && !is_in_long_loop (stmt, fn)
                  && is_costly_access (stmt));
    });
  return found;
}

} // namespace

bool
hides_misses (cgraph_edge *call)
{
  if (in_lto_p || !is_enabled (ANNOT_PASS_PREFETCH))
    return false;
  const cgraph_edge *outer = call;
  while (!is_in_loop (outer->call_stmt) && outer->caller->inlined_to)
    outer = outer->caller->callers;
  return is_in_loop (outer->call_stmt) && call->maybe_hot_p ()
         && misses_outside_long_loops (call->callee->ultimate_alias_target ());
}

} // namespace annot
