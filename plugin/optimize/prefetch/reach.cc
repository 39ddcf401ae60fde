/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Whether the program is sure to get to a statement some iterations on, with
   the values that the look-ahead has for it.

   That takes three things.  The loop's one bound promises the iteration.  The
   branches on the way to the statement have been replayed.  And no store in the
   loop changes what all this was computed from, which a test before the loop
   may have to show (overlap.h).  */

#include "optimize/prefetch/ahead.h"

#include "tree-chrec.h"
#include "tree-scalar-evolution.h"

namespace annot::prefetch
{
namespace
{

/* A load that more stores may overlap is not tested against them.  */
const size_t max_tested_stores = 8;

/* Whether the counter of LIMIT has a constant step, and cannot jump over its
   end and come round again.  */
bool
ends_at_first_meeting (const bound &limit)
{
  const unsigned max_step = 1 << 16;
  tree type = TREE_TYPE (limit.low);
  if (TREE_CODE (limit.step) != INTEGER_CST || !is_word (type))
    return false;
  unsigned HOST_WIDE_INT step = absu_hwi (int_cst_value (limit.step));
  return step == 1
         || (step <= max_step
             && (TYPE_PRECISION (type) == TYPE_PRECISION (sizetype)
                 || (TYPE_PRECISION (type) >= TYPE_PRECISION (integer_type_node)
                     && TYPE_OVERFLOW_UNDEFINED (type))));
}

/* The block whose two ways both lead to JOIN, each directly or through a block
   of its own; or null.  */
basic_block
fork_before (basic_block join)
{
  basic_block fork = get_immediate_dominator (CDI_DOMINATORS, join);
  bool rejoins = EDGE_COUNT (join->preds) == 2 && branch_of (fork)
                 && fork->loop_father == join->loop_father;
  for (edge way : fork->succs)
    rejoins
        &= way->dest == join
           || (single_succ_p (way->dest) && single_succ (way->dest) == join);
  return rejoins ? fork : nullptr;
}

} // namespace

/* How far the two sides of the bound are apart at WHEN.  */
tree
look_ahead::gap_at (moment when)
{
  const bound &limit = m_facts.the_bound ();
  tree type = unsigned_type_for (TREE_TYPE (limit.low));
  return m_code.build (MINUS_EXPR, type,
                       { m_code.convert (type, sure (limit.high, when)),
                         m_code.convert (type, sure (limit.low, when)) });
}

/* EXPR at WHEN, or null if it is less than certain.  */
tree
look_ahead::sure (tree expr, moment when)
{
  value found = of (expr, when);
  return found.trusted == trust::certain && !found.provisos ? found.expr
                                                            : NULL_TREE;
}

/* Whether the bound promises the whole of the iteration DISTANCE on, and the
   PROVISOS hold.  All but one comparison is done before the loop.  */
tree
look_ahead::within_bound (unsigned distance, uint64_t provisos)
{
  const bound &limit = m_facts.the_bound ();
  tree type = unsigned_type_for (TREE_TYPE (limit.low));
  if (!wi::fits_to_tree_p (widest_int (distance + 1), type))
    return NULL_TREE;

  /* What remained when the iteration before this one passed the test.  */
  if (!m_remaining)
    {
      m_remaining = m_code.variable (build_zero_cst (type));
      m_code.assign (m_remaining, gap_at ({ 0 }));
    }

  tree step = m_code.convert (type, sure (limit.step, { 0 }));
  if (limit.is_downward)
    step = m_code.build (NEGATE_EXPR, type, { step });
  tree steps = build_int_cst (type, distance + 1),
       never = build_all_ones_cst (type);
  tree holds
      = m_code.build (LE_EXPR, boolean_type_node,
                      { step, int_const_binop (TRUNC_DIV_EXPR, never, steps) });
  for (size_t i = 0; i < m_provisos.size (); i++)
    if (provisos >> i & 1)
      holds = m_code.both (holds, m_provisos[i]);
  tree needed = m_code.build (
      COND_EXPR, type,
      { holds, m_code.build (MULT_EXPR, type, { step, steps }), never });
  return m_code.build (GT_EXPR, boolean_type_node, { m_remaining, needed });
}

/* Whether the iteration of WHEN, if it comes, will take the edge WAY.  */
value
look_ahead::takes (edge way, moment when)
{
  value reached = leads_to (way->src, when);
  if (!reached.expr || single_succ_p (way->src))
    return reached;
  gcond *test = branch_of (way->src);
  if (!test)
    return {};
  value taken = of_test (test, when);
  if (may_test_invalid_bool (test))
    taken.expr = m_code.normalized (taken.expr);
  if (way->flags & EDGE_FALSE_VALUE)
    taken.expr = m_code.build (BIT_NOT_EXPR, boolean_type_node, { taken.expr });
  return reached.with (taken).giving (m_code.both (reached.expr, taken.expr));
}

/* Likewise, whether it will run BB, in the trip of WHEN if that is in the inner
   loop.  */
value
look_ahead::leads_to (basic_block bb, moment when)
{
  if (runs_each_iteration (m_loop, bb))
    return exactly (boolean_true_node);
  if (!may_go_on ()
      || (bb->loop_father != m_loop && bb->loop_father != when.inner))
    return {};
  if (when.inner && bb == when.inner->header)
    return when.trip == 0
               ? takes (loop_preheader_edge (when.inner), { when.distance })
               : takes (loop_latch_edge (when.inner),
                        { when.distance, when.inner, when.trip - 1 });
  if (basic_block fork = fork_before (bb))
    return leads_to (fork, when);
  bool leaves_inner
      = single_pred_p (bb) && single_pred (bb)->loop_father != bb->loop_father;
  return single_pred_p (bb) && !leaves_inner
             ? takes (single_pred_edge (bb), when)
             : value{};
}

/* Whether the program will run BB at WHEN, and find there the values that
   INPUTS stands for.  Null unless that can be known for certain.  */
value
look_ahead::reaches (basic_block bb, moment when, const value &inputs)
{
  if (!m_facts.the_bound ().test || m_past_the_end || when.distance == 0
      || when.distance > furthest_distance || inputs.trusted != trust::certain)
    return {};
  value path = leads_to (bb, when), all = path.with (inputs);
  if (!path.expr || all.trusted != trust::certain)
    return {};
  return all.giving (
      m_code.both (within_bound (when.distance, all.provisos), path.expr));
}

sweep
look_ahead::sweep_of (gimple *stmt, tree ref)
{
  sweep all = { stmt, gimple_bb (stmt)->loop_father != m_loop, NULL_TREE, 0,
                int_size_in_bytes (TREE_TYPE (ref)) };
  reference parts (ref);
  value first;
  locate (ref, { 0, nullptr, 0, true }, &first);
  if (first.expr && first.trusted == trust::certain
      && (parts.size_bytes != 0 || AGGREGATE_TYPE_P (TREE_TYPE (ref)))
      && parts.has_constant_step (m_loop, &all.step_bytes))
    all.first = first.expr;
  return all;
}

/* Where LOAD is sure to read in the loop's last iteration, if that is known
   when the loop starts; or null.  Its step goes in *STEP_BYTES.  A loop with a
   bound has no calls and no other exit.  */
tree
look_ahead::last_address (gassign *load, HOST_WIDE_INT *step_bytes)
{
  gcond *test = m_facts.the_bound ().test;
  if (!test || gimple_bb (load)->loop_father != m_loop
      || !comes_by (load, test))
    return NULL_TREE;
  tree repeats = number_of_latch_executions (m_loop);
  if (chrec_contains_undetermined (repeats) || !is_word (TREE_TYPE (repeats)))
    return NULL_TREE;
  sweep read = sweep_of (load, gimple_assign_rhs1 (load));
  *step_bytes = read.step_bytes;
  tree steps = m_code.convert (sizetype, sure (repeats, { 0 }));
  return m_code.build (
      PLUS_EXPR, sizetype,
      { read.first, m_code.build (MULT_EXPR, sizetype,
                                  { steps, size_int (*step_bytes) }) });
}

/* A flag for the start of the loop, which says that no store will change what
   LOAD is to read.  Null if that cannot be tested.  */
tree
look_ahead::stays_unchanged (gassign *load)
{
  const bound &limit = m_facts.the_bound ();
  tree ref = gimple_assign_rhs1 (load);
  std::vector<gimple *> stores = m_facts.stores_over (ref);
  if (!limit.test || m_past_the_end || stores.size () > max_tested_stores)
    return NULL_TREE;

  /* The gap counts from the first test, which may come after one iteration.  */
  tree repeats = NULL_TREE;
  if (ends_at_first_meeting (limit))
    {
      tree gap = m_code.convert (sizetype, gap_at ({ 0, nullptr, 0, true }));
      tree steps = m_code.build (
          TRUNC_DIV_EXPR, sizetype,
          { gap, size_int (absu_hwi (int_cst_value (limit.step))) });
      repeats = m_code.build (MAX_EXPR, sizetype,
                              { steps, m_code.sum ({ steps, 1 }) });
    }

  sweep read = sweep_of (load, ref);
  tree flag = boolean_true_node;
  for (gimple *store : stores)
    flag = m_code.both (flag,
                        stays_clear (sweep_of (store, gimple_get_lhs (store)),
                                     read, repeats, &m_code));
  return flag && !integer_zerop (flag) ? flag : NULL_TREE;
}

/* FOUND, which LOAD would read now, as a forecast of what it will read.  */
value
look_ahead::as_forecast (gassign *load, value found)
{
  if (!m_facts.may_change (gimple_assign_rhs1 (load)))
    return found;
  const char *outside = obstacle;
  tree flag
      = found.trusted == trust::certain ? stays_unchanged (load) : NULL_TREE;
  obstacle = outside;
  size_t number = std::find (m_provisos.begin (), m_provisos.end (), flag)
                  - m_provisos.begin ();
  if (!flag || number == sizeof found.provisos * CHAR_BIT)
    return found.at_most (trust::likely);
  if (number == m_provisos.size ())
    m_provisos.push_back (flag);
  found.provisos |= uint64_t (1) << number;
  return found;
}

} // namespace annot::prefetch
