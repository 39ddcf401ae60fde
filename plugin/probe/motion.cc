/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Following an address back through the statements of a loop that compute it.
 */

#include "probe/motion.h"

#include "base/definitions.h"

namespace annot
{
namespace
{

/* Statements to look at for one address.  Beyond them it counts as computed. */
const unsigned max_statements = 64;

const motion fixed = { motion::FIXED, 0 };
const motion computed = { motion::COMPUTED, 0 };

motion
sum (motion a, motion b)
{
  if (a.kind != b.kind)
    return a.kind > b.kind ? a : b;
  return { a.kind, a.step && b.step ? a.step + b.step : 0 };
}

/* Steps are small; one that is not is as good as unknown.  */
motion
times (motion a, tree factor)
{
  bool is_known = factor && cst_and_fits_in_hwi (factor)
                  && absu_hwi (int_cst_value (factor)) <= INT_MAX
                  && absu_hwi (a.step) <= INT_MAX;
  return { a.kind, is_known ? a.step * int_cst_value (factor) : 0 };
}

/* What is made from A in some way that keeps no step.  */
motion
scrambled (motion a)
{
  return a.kind == motion::LINEAR ? computed : a;
}

bool
heads_loop (const_basic_block bb)
{
  return bb->loop_father->header == bb;
}

/* Whether the argument INDEX of PHI comes from the last trip of a loop.  */
bool
comes_round (gphi *phi, unsigned index)
{
  return heads_loop (gimple_bb (phi))
         && flow_bb_inside_loop_p (gimple_bb (phi)->loop_father,
                                   gimple_phi_arg_edge (phi, index)->src);
}

class follower
{
public:
  explicit follower (const class loop *loop) : m_loop (loop) {}

  motion of_reference (tree);

private:
  motion of_value (tree);
  motion of_assignment (gassign *);
  motion of_phi (gphi *);
  motion of_return (tree value, gphi *start);

  const class loop *m_loop;
  unsigned m_statements = 0;
};

motion
follower::of_reference (tree reference)
{
  motion all = fixed;
  for (; handled_component_p (reference);
       reference = TREE_OPERAND (reference, 0))
    if (TREE_CODE (reference) == ARRAY_REF)
      all = sum (all, times (of_value (TREE_OPERAND (reference, 1)),
                             TYPE_SIZE_UNIT (TREE_TYPE (reference))));
  return TREE_CODE (reference) == MEM_REF
             ? sum (all, of_value (TREE_OPERAND (reference, 0)))
             : all;
}

motion
follower::of_value (tree value)
{
  if (TREE_CODE (value) == ADDR_EXPR)
    return of_reference (TREE_OPERAND (value, 0));
  gimple *source = definition_in (m_loop, value);
  if (!source)
    return fixed;
  if (++m_statements > max_statements)
    return computed;
  if (gphi *phi = dyn_cast<gphi *> (source))
    return of_phi (phi);
  gassign *assignment = dyn_cast<gassign *> (source);
  return assignment ? of_assignment (assignment) : computed;
}

motion
follower::of_assignment (gassign *stmt)
{
  tree first = gimple_assign_rhs1 (stmt), second = gimple_assign_rhs2 (stmt);
  if (gimple_assign_load_p (stmt))
    return scrambled (of_reference (first));
  motion a = of_value (first), b = second ? of_value (second) : fixed;
  switch (gimple_assign_rhs_code (stmt))
    {
    CASE_CONVERT:
    case SSA_NAME:
    case ADDR_EXPR:
    case PLUS_EXPR:
    case POINTER_PLUS_EXPR:
      return sum (a, b);
    case MINUS_EXPR:
      return sum (a, times (b, integer_minus_one_node));
    case NEGATE_EXPR:
      return times (a, integer_minus_one_node);
    case MULT_EXPR:
      if (a.kind == motion::FIXED || b.kind == motion::FIXED)
        return sum (times (a, second), times (b, first));
      gcc_fallthrough ();
    default:
      return scrambled (sum (a, b));
    }
}

/* How VALUE, which the next trip starts with, comes from the result of START.
   It is FIXED if it does not.  */
motion
follower::of_return (tree value, gphi *start)
{
  gimple *source = definition_in (m_loop, value);
  if (!source || ++m_statements > max_statements)
    return fixed;
  if (source == start)
    return { motion::LINEAR, 0 };

  motion all = fixed;
  if (gphi *phi = dyn_cast<gphi *> (source))
    {
      /* Following the back edges of an inner loop would never end.  */
      for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
        if (!comes_round (phi, i))
          all = sum (all, times (of_return (gimple_phi_arg_def (phi, i), start),
                                 NULL_TREE));
      return all;
    }

  for (tree used : values_used_by (source))
    all = sum (all, of_return (used, start));
  if (all.kind == motion::FIXED)
    return all;
  if (gimple_assign_load_p (source))
    return { motion::CHASED, 0 };

  tree_code code = is_gimple_assign (source) ? gimple_assign_rhs_code (source)
                                             : ERROR_MARK;
  if (CONVERT_EXPR_CODE_P (code) || code == SSA_NAME)
    return all;
  if (all.kind != motion::LINEAR
      || (code != PLUS_EXPR && code != POINTER_PLUS_EXPR && code != MINUS_EXPR))
    return scrambled (all);
  motion added = times ({ motion::LINEAR, code == MINUS_EXPR ? -1 : 1 },
                        gimple_assign_rhs2 (source));
  return { motion::LINEAR, added.step ? all.step + added.step : 0 };
}

motion
follower::of_phi (gphi *phi)
{
  basic_block bb = gimple_bb (phi);
  motion all = fixed;
  for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
    {
      tree value = gimple_phi_arg_def (phi, i);
      if (bb == m_loop->header && comes_round (phi, i))
        {
          motion back = of_return (value, phi);
          all = sum (all, back.kind == motion::FIXED ? computed : back);
        }
      /* An inner loop moves as its start does.  */
      else if (!comes_round (phi, i))
        all = sum (all, heads_loop (bb) ? of_value (value)
                                        : scrambled (of_value (value)));
    }
  return all;
}

/* Visit the assignments that VALUES come from, as far as GOES_ON allows.  */
template <typename Visitor>
void
walk_address (const trees &values, Visitor goes_on)
{
  unsigned statements = 0;
  walk_definitions (values, [&] (gimple *stmt) {
    return ++statements <= max_statements
                   && (is_a<gphi *> (stmt)
                       || (is_gimple_assign (stmt) && goes_on (stmt)))
               ? values_used_by (stmt)
               : trees ();
  });
}

/* Whether the assignment STMT brings a number into a table's range.  Clearing
   the low bits of a tagged pointer does not.  */
bool
reduces (const gimple *stmt)
{
  tree_code code = gimple_assign_rhs_code (stmt);
  if (code != BIT_AND_EXPR)
    return code == TRUNC_MOD_EXPR;
  tree mask = gimple_assign_rhs2 (stmt);
  return TREE_CODE (mask) != INTEGER_CST || !tree_int_cst_sign_bit (mask);
}

} // namespace

motion
motion_in (const class loop *loop, tree reference)
{
  return loop && loop_outer (loop) ? follower (loop).of_reference (reference)
                                   : fixed;
}

bool
starts_at_bucket (const class loop *loop, tree pointer)
{
  trees heads;
  walk_address ({ pointer }, [&] (gimple *stmt) {
    if (!gimple_assign_load_p (stmt)
        || flow_bb_inside_loop_p (loop, gimple_bb (stmt)))
      return true;
    for (tree used : values_used_by (stmt))
      heads.push_back (used);
    return false;
  });

  /* An index that was itself loaded is the program's own data.  */
  bool is_hashed = false;
  walk_address (heads, [&] (gimple *stmt) {
    is_hashed |= reduces (stmt);
    return !gimple_assign_load_p (stmt)
           || POINTER_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt)));
  });
  return is_hashed;
}

} // namespace annot
