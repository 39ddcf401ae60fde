/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeping GCC's passes from faults of their own that block counts lead to.  */

#include "optimize/counts/pitfalls.h"

#include "ids/statements.h"
#include "passes.h"

namespace annot
{
namespace
{

/* GCC's vectoriser divides a block's count by a guessed share of itself, and
   crashes if that is a zero which scaling has left.  It copes with a guess.  */
void
soften_zeros (function *fn)
{
  for (basic_block bb : blocks_of (fn))
    if (bb->count.quality () == ADJUSTED && !bb->count.nonzero_p ())
      bb->count = bb->count.guessed ();
}

/* Whether the state of memory NAME leads only to the heads of several loops. */
bool
goes_round_two_loops (tree name)
{
  std::set<basic_block> heads;
  use_operand_p use;
  imm_use_iterator uses;
  FOR_EACH_IMM_USE_FAST (use, uses, name)
  {
    gimple *stmt = USE_STMT (use);
    basic_block bb = gimple_bb (stmt);
    bool is_phi = is_a<gphi *> (stmt);
    if (is_phi && bb == bb->loop_father->header)
      heads.insert (bb);
    else if (is_phi || is_a<greturn *> (stmt))
      return false;
  }
  return heads.size () > 1;
}

/* Some counts leave a nest of loops in a shape that GCC 12 gets wrong.  It
   takes a store to a[i] for dead because the inner loop stores there again,
   although the way round the outer one changes I.  */
bool
may_lose_store (function *fn)
{
  for (basic_block bb : blocks_of (fn))
    if (gphi *phi = get_virtual_phi (bb); phi && bb == bb->loop_father->header)
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        if (tree name = gimple_phi_arg_def (phi, i);
            TREE_CODE (name) == SSA_NAME && goes_round_two_loops (name))
          return true;
  return false;
}

void
override_gate (void *gate, void *)
{
  if (current_pass->type == GIMPLE_PASS
      && strcmp (current_pass->name, "dse") == 0
      && profile_status_for_fn (cfun) == PROFILE_READ && may_lose_store (cfun))
    *static_cast<bool *> (gate) = false;
}

} // namespace

void
avoid_pitfalls ()
{
  add_gimple_pass ("*annot_zeros", before ("vect"), soften_zeros);
  register_callback ("annot", PLUGIN_OVERRIDE_GATE, override_gate, nullptr);
}

} // namespace annot
