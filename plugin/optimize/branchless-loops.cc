/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Undoing GCC's split of a loop with two ways back to its start.

     before                             after
       outer: lo = PHI (0, mid + 1)       loop: lo = PHI (0, mid + 1, lo)
       inner: hi = PHI (n, mid)                 hi = PHI (n, hi, mid)
         if (a[mid] < key)                  if (a[mid] < key)
           goto outer;                        goto loop;
         goto inner;                        goto loop;

   In a binary search GCC takes the arm that leaves LO alone for an inner loop.
   The arms then seem never to meet.  */

#include "optimize/branchless-region.h"

#include "tree-ssa.h"

#include "ids/statements.h"

namespace annot::branchless
{
namespace
{

/* The edge into INNER from the header of the loop around it, if that header
   does nothing else.  Otherwise null.  */
edge
edge_from_bare_header (class loop *inner)
{
  class loop *outer = loop_outer (inner);
  if (!outer || !loop_outer (outer) || !outer->header || !inner->header
      || !single_succ_p (outer->header))
    return nullptr;
  bool is_bare = true;
  for_each_statement (outer->header, [&] (gimple *) { is_bare = false; });
  for (basic_block header : { outer->header, inner->header })
    for (edge in : *header->preds)
      is_bare &= !(in->flags & EDGE_COMPLEX)
                 && (header == inner->header || !find_edge (in->src, inner->header));
  return is_bare ? find_edge (outer->header, inner->header) : nullptr;
}

std::vector<gphi *>
all_phis_of (basic_block bb)
{
  std::vector<gphi *> phis;
  for (gphi_iterator at = gsi_start_phis (bb); !gsi_end_p (at); gsi_next (&at))
    phis.push_back (at.phi ());
  return phis;
}

/* What VALUE is for code that comes in by the edge IN.  */
tree
value_on (edge in, tree value)
{
  if (TREE_CODE (value) == SSA_NAME)
    if (gphi *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (value));
        phi && gimple_bb (phi) == in->dest)
      return PHI_ARG_DEF_FROM_EDGE (phi, in);
  return value;
}

/* Send every other edge into the end of LINK to its start.  */
void
fuse_headers (edge link)
{
  basic_block outer = link->src, inner = link->dest;
  std::vector<gphi *> kept = all_phis_of (outer), moved = all_phis_of (inner);
  std::vector<gphi *> copies;
  for (gphi *phi : moved)
    {
      tree first = PHI_ARG_DEF_FROM_EDGE (phi, link);
      gphi *copy = create_phi_node (copy_ssa_name (gimple_phi_result (phi)), outer);
      for (edge in : *outer->preds)
        add_phi_arg (copy, unshare_expr (value_on (in, first)), in, UNKNOWN_LOCATION);
      SET_PHI_ARG_DEF (phi, link->dest_idx, gimple_phi_result (copy));
      copies.push_back (copy);
    }

  while (!single_pred_p (inner))
    {
      edge back = EDGE_PRED (inner, EDGE_PRED (inner, 0) == link);
      std::vector<tree> values;
      for (gphi *phi : moved)
        values.push_back (PHI_ARG_DEF_FROM_EDGE (phi, back));
      back = redirect_edge_and_branch (back, outer);
      redirect_edge_var_map_clear (back);
      for (gphi *phi : kept)
        add_phi_arg (phi, gimple_phi_result (phi), back, UNKNOWN_LOCATION);
      for (size_t i = 0; i < copies.size (); i++)
        add_phi_arg (copies[i], values[i], back, UNKNOWN_LOCATION);
    }
  outer->count = inner->count;
}

} // namespace

bool
fuse_loops_around (gcond *branch)
{
  basic_block bb = gimple_bb (branch);
  class loop *inner = bb->loop_father;
  edge link = edge_from_bare_header (inner);
  if (!link || !loop_exits_from_bb_p (inner, bb))
    return false;

  /* Neither loop's bound on its trips holds for the new one.  */
  mark_loop_for_removal (loop_outer (inner));
  mark_loop_for_removal (inner);
  free_dominance_info (CDI_DOMINATORS);
  fuse_headers (link);
  return true;
}

} // namespace annot::branchless
