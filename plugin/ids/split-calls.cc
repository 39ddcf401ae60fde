/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give a location to a function's call of its own split-off ".part".

   GCC makes that call with a BLOCK but no location.  When it clones the caller
   to take a parameter apart, it copies the call's BLOCK only with a location.
   Code that is inlined through a call with no BLOCK loses all of its own, and
   so its sites forget their callers.  */

#include "ids/ids.h"

#include "base/passes.h"
#include "base/statements.h"

namespace annot
{
namespace
{

void
locate_calls (function *fn)
{
  for_each_statement (fn, [fn] (gimple *stmt) {
    if (!is_gimple_call (stmt) || gimple_has_location (stmt))
      return;
    tree callee = gimple_call_fndecl (stmt);
    cgraph_node *node = callee ? cgraph_node::get (callee) : nullptr;
    if (node && node->split_part)
      gimple_set_location (stmt, set_block (DECL_SOURCE_LOCATION (fn->decl),
                                            gimple_block (stmt)));
  });
}

} // namespace

void
locate_split_calls ()
{
  add_gimple_pass ("*annot_split_calls", after ("fnsplit"), locate_calls);
}

} // namespace annot
