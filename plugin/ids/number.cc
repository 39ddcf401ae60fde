/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Number the blocks and statements of each function.

     before                       after
       x.c:4:12  t = *p;            block 1  op 1  t = *p;
       x.c:4:12  if (t > 0)                  op 2  if (t > 0)
       x.c:5:7   n = n + 1;         block 2  op 3  n = n + 1;

   Each statement's location becomes a stamp that stands for its id.

   Runs straight after the control-flow graph is built.  Nothing has been
   optimised yet, so -O1, -O2, -O3 and -g all see the same function.

   A statement with no location is numbered but not stamped: giving it one
   would change the debug information.  */

#include "ids/ids.h"

#include "ids/fingerprint.h"
#include "ids/lto.h"
#include "ids/origin.h"
#include "ids/position.h"
#include "ids/recover.h"
#include "ids/references.h"
#include "ids/site.h"
#include "ids/stamp.h"
#include "ids/statements.h"
#include "passes.h"

namespace annot
{
namespace
{

std::vector<void (*) (const numbered_function &)> observers;

/* What STMT does, by name, since GCC's numbers for its codes change between
   releases.  */
const char *
operation_name (const gimple *stmt)
{
  if (is_gimple_assign (stmt))
    return get_tree_code_name (gimple_assign_rhs_code (stmt));
  if (gimple_code (stmt) == GIMPLE_COND)
    return get_tree_code_name (gimple_cond_code (stmt));
  return gimple_code_name[gimple_code (stmt)];
}

/* Hash the operations of FN and the edges between its blocks.  Names,
   constants and lines are left out, as they do not change what an id means.  */
uint64_t
fingerprint_of (function *fn)
{
  std::vector<unsigned> block_ids (last_basic_block_for_fn (fn));
  unsigned blocks = 0;
  for (basic_block bb : blocks_of (fn))
    block_ids[bb->index] = ++blocks;

  std::string shape;
  for (basic_block bb : blocks_of (fn))
    {
      for_each_statement (bb, [&shape] (const gimple *stmt) {
        shape.append (operation_name (stmt)).append (" ");
      });
      for (edge out : bb->succs)
        shape.append (std::to_string (block_ids[out->dest->index]))
            .append (" ");
      shape.append ("\n");
    }
  return annot_fingerprint (shape.data (), shape.size ());
}

void
number_function (function *fn)
{
  numbered_function result
      = { fn->decl, make_origin (fn->decl, fingerprint_of (fn)), {} };
  unsigned ops = 0;
  for (basic_block bb : blocks_of (fn))
    {
      result.blocks.emplace_back ();
      unsigned block = result.blocks.size ();
      for_each_statement (bb, [&] (gimple *stmt) {
        const statement *id
            = new statement{ result.id, ++ops, block,
                             position_of (gimple_location (stmt)) };
        stamp_statement (stmt, make_site (id, nullptr));
        result.blocks.back ().push_back ({ id, stmt });
      });
    }

  for (auto observer : observers)
    observer (result);
}

} // namespace

void
observe_numbering (void (*observer) (const numbered_function &))
{
  observers.push_back (observer);
}

void
register_id_passes (bool references)
{
  add_gimple_pass ("annot_number", after ("cfg"), number_function);
  hide_stamps_from_diagnostics ();
  register_lto_passes ();
  if (references)
    {
      register_reference_pass ();
      register_access_recovery ();
      register_branch_recovery ();
    }
}

} // namespace annot
