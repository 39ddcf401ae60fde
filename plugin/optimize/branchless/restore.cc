/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turning predictable conditional moves back into branches.

     before                          after
       x = x >= m ? x - m : x;         if (x >= m)
                                         { asm volatile (""); x = x - m; }

   Most conditional moves are made after GIMPLE, from branches that are still
   there now.  An empty statement that has to run on one path only keeps them.

   Left alone: a move that the next trip round its loop does not wait for.  */

#include "optimize/branchless/restore.h"

#include "ids/statements.h"
#include "optimize/branchless/measure.h"
#include "optimize/branchless/select.h"
#include "optimize/optimize.h"
#include "optimize/remarks.h"

namespace annot::branchless
{
namespace
{

/* A branch or a select that was a conditional move in the profiled build.  */
struct move
{
  gimple *choice;
  behaviour seen;
};

bool
is_integer_select (const gimple *stmt)
{
  tree_code code
      = is_gimple_assign (stmt) ? gimple_assign_rhs_code (stmt) : ERROR_MARK;
  return (code == COND_EXPR || code == MIN_EXPR || code == MAX_EXPR)
         && is_selectable (TREE_TYPE (gimple_assign_lhs (stmt)))
         && !FLOAT_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt)));
}

std::vector<move>
moves_in (function *fn)
{
  std::vector<move> moves;
  for_each_statement (fn, [&] (gimple *stmt) {
    behaviour seen = {};
    if (!loop_outer (gimple_bb (stmt)->loop_father)
        || stmt_references_abnormal_ssa_name (stmt))
      return;
    if (is_integer_select (stmt) && !stmt_could_throw_p (fn, stmt))
      seen = behaviour_of (stmt);
    else if (gcond *branch = dyn_cast<gcond *> (stmt))
      if (region code = find_region (branch); !code.obstacle)
        seen = behaviour_of (code);
    if (seen.was == behaviour::MOVE)
      moves.push_back ({ stmt, seen });
  });
  return moves;
}

void
keep_branch (edge way)
{
  gasm *barrier = gimple_build_asm_vec ("", nullptr, nullptr, nullptr, nullptr);
  gimple_asm_set_volatile (barrier, true);
  gsi_insert_on_edge_immediate (way, barrier);
}

/* Replace SELECT by a branch and a PHI, and return the branch.  */
gcond *
split_select (gassign *select)
{
  comparison test = comparison_of (select);
  gcond *branch
      = gimple_build_cond (test.code, test.left, test.right, nullptr, nullptr);
  gimple_set_location (branch, gimple_location (select));
  gimple_stmt_iterator at = gsi_for_stmt (select);
  gsi_insert_before (&at, branch, GSI_SAME_STMT);

  edge first = split_block (gimple_bb (branch), branch);
  basic_block head = first->src, join = first->dest, arm = split_edge (first);
  edge then = single_pred_edge (arm);
  then->flags = EDGE_TRUE_VALUE;
  edge otherwise = make_edge (head, join, EDGE_FALSE_VALUE);
  then->probability = otherwise->probability = profile_probability::even ();
  arm->count = then->count ();

  tree result = gimple_assign_lhs (select);
  gphi *phi = create_phi_node (copy_ssa_name (result), join);
  unsigned last = gimple_num_ops (select) - 1;
  add_phi_arg (phi, gimple_op (select, last - 1), single_succ_edge (arm),
               UNKNOWN_LOCATION);
  add_phi_arg (phi, gimple_op (select, last), otherwise, UNKNOWN_LOCATION);
  at = gsi_for_stmt (select);
  gimple_assign_set_rhs_from_tree (&at, gimple_phi_result (phi));
  update_stmt (gsi_stmt (at));
  return branch;
}

double
saving_of (gimple *choice)
{
  annot_choice figures = is_a<gcond *> (choice)
                             ? measure (find_region (as_a<gcond *> (choice)))
                             : measure (as_a<gassign *> (choice));
  return annot_weigh_branching (&figures, &thresholds ());
}

} // namespace

bool
restore_branches (function *fn)
{
  std::vector<move> moves = moves_in (fn);
  std::set<class loop *> hard_loops;
  for (const move &each : moves)
    if (!annot_is_easy_to_predict (each.seen.mispredicts, &thresholds ()))
      hard_loops.insert (gimple_bb (each.choice)->loop_father);

  std::vector<gimple *> chosen;
  for (const move &each : moves)
    {
      /* After a hard move, another on the same test only looks easy.  */
      if (!annot_is_easy_to_predict (each.seen.rarer_share, &thresholds ())
          && hard_loops.count (gimple_bb (each.choice)->loop_father))
        continue;
      double saved_cycles = saving_of (each.choice);
      if (saved_cycles == 0 || is_vetoed (ANNOT_PASS_BRANCHLESS, each.choice))
        continue;
      remark_done (ANNOT_PASS_BRANCHLESS, each.choice,
                   "replaced a conditional move by a branch: %.1f%% of %" PRIu64
                   " would be mispredicted; saves %.1f cycles of waiting",
                   100 * each.seen.mispredicts, each.seen.executions,
                   saved_cycles);
      chosen.push_back (each.choice);
    }

  if (!chosen.empty ())
    free_dominance_info (CDI_DOMINATORS);
  for (gimple *choice : chosen)
    {
      if (gassign *select = dyn_cast<gassign *> (choice))
        choice = split_select (select);
      edge a = EDGE_SUCC (gimple_bb (choice), 0),
           b = EDGE_SUCC (gimple_bb (choice), 1);
      keep_branch (single_pred_p (a->dest) ? a : b);
    }
  return !chosen.empty ();
}

} // namespace annot::branchless
