/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Conditions as values, and the selects that choose by them.

   A select is a COND_EXPR, which GCC's passes understand and leave whole.  The
   expander, though, falls back on a jump if one select is an operand of
   another, or if it chooses floating-point numbers by an integer test.  And it
   tests a flag that has several uses in a register, two cycles later than it
   could.  lower_selects sees to all three, and keeps guards in their place.  */

#include "optimize/branchless/select.h"

#include "gimplify-me.h"

#include "ids/statements.h"

namespace annot::branchless
{
namespace
{

/* The comparison that gave FLAG, or else a test of FLAG itself.  */
comparison
comparison_behind (tree flag)
{
  if (COMPARISON_CLASS_P (flag))
    return { TREE_CODE (flag), TREE_OPERAND (flag, 0), TREE_OPERAND (flag, 1) };
  gassign *stmt = definition_of (flag);
  if (stmt && TREE_CODE_CLASS (gimple_assign_rhs_code (stmt)) == tcc_comparison
      && !stmt_references_abnormal_ssa_name (stmt))
    return { gimple_assign_rhs_code (stmt), gimple_assign_rhs1 (stmt),
             gimple_assign_rhs2 (stmt) };
  return { NE_EXPR, flag, build_zero_cst (TREE_TYPE (flag)) };
}

/* If A and B compare the same integers, as "not below" and "not above" do, the
   one comparison for both.  Otherwise null.  */
tree
as_one_comparison (condition a, condition b)
{
  comparison first = comparison_behind (a.flag);
  comparison second = comparison_behind (b.flag);
  if (!has_operands_of (first, second) || FLOAT_TYPE_P (TREE_TYPE (first.left)))
    return nullptr;
  auto code = [] (const comparison &test, bool is_negated) {
    return is_negated ? invert_tree_comparison (test.code, false) : test.code;
  };
  return combine_comparisons (
      UNKNOWN_LOCATION, TRUTH_AND_EXPR, code (first, a.is_negated),
      code (second, b.is_negated), boolean_type_node, first.left, first.right);
}

bool
is_select (const gimple *stmt)
{
  return is_gimple_assign (stmt) && gimple_assign_rhs_code (stmt) == COND_EXPR;
}

/* Whether the expander may fold the computation of VALUE into a select.  */
bool
feeds_select (tree value)
{
  use_operand_p use;
  gimple *user;
  if (TREE_CODE (value) != SSA_NAME || !single_imm_use (value, &use, &user)
      || !is_gimple_assign (user))
    return false;
  return is_select (user) || feeds_select (gimple_assign_lhs (user));
}

/* Whether VALUE keeps an operation from trapping whose result, in the end, a
   select takes.  The combiner would make "c ? *(c ? p : q) : x" a conditional
   move from *P, which reads it either way.  */
bool
guards_select (tree value, hash_set<tree> &seen, bool is_past_trap = false)
{
  if (TREE_CODE (value) != SSA_NAME || (is_past_trap && seen.add (value)))
    return false;
  use_operand_p use;
  imm_use_iterator each;
  bool found = false;
  FOR_EACH_IMM_USE_FAST (use, each, value)
  if (gassign *user = dyn_cast<gassign *> (USE_STMT (use)))
    {
      bool is_past = is_past_trap || gimple_could_trap_p (user);
      if (is_past_trap && is_select (user))
        found = true;
      else if (is_past || gimple_assign_cast_p (user))
        found |= guards_select (gimple_assign_lhs (user), seen, is_past);
    }
  return found;
}

/* TEST in a form that a conditional move can follow.  Of the comparisons of
   floating-point numbers, x86 has such flags only for "above", and the
   expander would move a constant back to the right.  */
comparison
movable (builder &code, comparison test)
{
  tree type = TREE_TYPE (test.left);
  if (FLOAT_TYPE_P (type) && (test.code == LT_EXPR || test.code == LE_EXPR))
    test = { swap_tree_comparison (test.code), test.right, test.left };
  bool is_above = (test.code == GT_EXPR || test.code == GE_EXPR)
                  && !CONSTANT_CLASS_P (test.left);
  if (is_selectable (type) && (is_above || !FLOAT_TYPE_P (type)))
    return test;
  return comparison_behind (code.hide (code.compare (test)));
}

void
lower_select (gassign *select)
{
  tree type = TREE_TYPE (gimple_assign_lhs (select));
  builder code (gimple_location (select));
  comparison test = movable (code, comparison_of (select));

  /* Vector registers can mask by a comparison of their own kind.  */
  tree carrier = type;
  if (FLOAT_TYPE_P (type)
      && TYPE_MODE (type) != TYPE_MODE (TREE_TYPE (test.left)))
    carrier = build_nonstandard_integer_type (tree_to_uhwi (TYPE_SIZE (type)),
                                              true);
  tree then
      = code.build (VIEW_CONVERT_EXPR, carrier, gimple_assign_rhs2 (select));
  tree otherwise
      = code.build (VIEW_CONVERT_EXPR, carrier, gimple_assign_rhs3 (select));
  tree chosen = code.select ({ code.compare (test), false }, then, otherwise);
  if (hash_set<tree> seen; feeds_select (gimple_assign_lhs (select))
                           || guards_select (gimple_assign_lhs (select), seen))
    chosen = code.hide (chosen);
  chosen = code.build (VIEW_CONVERT_EXPR, type, chosen);

  gimple_stmt_iterator at = gsi_for_stmt (select);
  code.insert_before (&at);
  gimple_assign_set_rhs_from_tree (&at, chosen);
  update_stmt (gsi_stmt (at));
}

} // namespace

gassign *
definition_of (tree value)
{
  return TREE_CODE (value) == SSA_NAME
             ? dyn_cast<gassign *> (SSA_NAME_DEF_STMT (value))
             : nullptr;
}

bool
is_selectable (tree type)
{
  /* A structure of one number has that number's mode.  */
  bool is_real = SCALAR_FLOAT_TYPE_P (type)
                 && (TYPE_MODE (type) == SFmode || TYPE_MODE (type) == DFmode);
  return (INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type) || is_real)
         && int_size_in_bytes (type) <= UNITS_PER_WORD;
}

bool
has_operands_of (const comparison &a, const comparison &b)
{
  return operand_equal_p (a.left, b.left) && operand_equal_p (a.right, b.right)
         && types_compatible_p (TREE_TYPE (a.left), TREE_TYPE (b.left));
}

comparison
comparison_of (const gimple *choice)
{
  if (const gcond *branch = dyn_cast<const gcond *> (choice))
    return { gimple_cond_code (branch), gimple_cond_lhs (branch),
             gimple_cond_rhs (branch) };
  tree first = gimple_assign_rhs1 (choice);
  switch (gimple_assign_rhs_code (choice))
    {
    case MIN_EXPR:
      return { LT_EXPR, first, gimple_assign_rhs2 (choice) };
    case MAX_EXPR:
      return { GT_EXPR, first, gimple_assign_rhs2 (choice) };
    default:
      return comparison_behind (first);
    }
}

tree
builder::convert (tree type, tree value)
{
  return gimple_convert (&m_code, m_location, type, value);
}

tree
builder::evaluate (tree expr)
{
  gimple_seq steps = nullptr;
  tree value
      = force_gimple_operand (unshare_expr (expr), &steps, true, nullptr);
  gimple_seq_add_seq_without_update (&m_code, steps);
  return value;
}

tree
builder::hide (tree value)
{
  auto operand = [] (const char *constraint, tree what) {
    tree text = build_string (strlen (constraint) + 1, constraint);
    vec<tree, va_gc> *list = nullptr;
    vec_safe_push (list,
                   build_tree_list (build_tree_list (nullptr, text), what));
    return list;
  };
  tree copy = make_ssa_name (TREE_TYPE (value));
  gasm *stmt = gimple_build_asm_vec ("", operand ("0", value),
                                     operand ("=r", copy), nullptr, nullptr);
  SSA_NAME_DEF_STMT (copy) = stmt;
  gimple_seq_add_stmt_without_update (&m_code, stmt);
  return copy;
}

template <typename... Operands>
tree
builder::assign (tree name, Operands... operands)
{
  gassign *stmt = gimple_build_assign (name, operands...);
  gimple_set_location (stmt, m_location);
  gimple_seq_add_stmt_without_update (&m_code, stmt);
  return name;
}

void
builder::redefine (tree name, tree value)
{
  reset_flow_sensitive_info (name);
  assign (name, value);
}

tree
builder::copy (tree value)
{
  return assign (make_ssa_name (TREE_TYPE (value)), value);
}

tree
builder::compare (const comparison &test)
{
  return assign (make_ssa_name (boolean_type_node), test.code, test.left,
                 test.right);
}

tree
builder::flag_of (condition when)
{
  return when.is_negated ? build (BIT_NOT_EXPR, boolean_type_node, when.flag)
                         : when.flag;
}

condition
builder::both (condition a, condition b)
{
  if (tree single = as_one_comparison (a, b))
    return { evaluate (single), false };
  if (a.is_negated && b.is_negated)
    return { build (BIT_IOR_EXPR, boolean_type_node, a.flag, b.flag), true };
  tree first = flag_of (a), second = flag_of (b);
  return { build (BIT_AND_EXPR, boolean_type_node, first, second), false };
}

condition
builder::either (condition a, condition b)
{
  return !both (!a, !b);
}

tree
builder::select (condition when, tree then, tree otherwise)
{
  if (when.is_negated)
    std::swap (then, otherwise);
  return assign (make_ssa_name (TREE_TYPE (then)), COND_EXPR, when.flag, then,
                 otherwise);
}

void
builder::insert_before (gimple_stmt_iterator *at)
{
  /* GCC would warn of what the program does not do.  */
  for (gimple_stmt_iterator each = gsi_start (m_code); !gsi_end_p (each);
       gsi_next (&each))
    gimple_set_no_warning (gsi_stmt (each), true);
  gsi_insert_seq_before (at, m_code, GSI_SAME_STMT);
  m_code = nullptr;
}

void
remove_statement (gimple_stmt_iterator *at)
{
  gimple *stmt = gsi_stmt (*at);
  unlink_stmt_vdef (stmt);
  gsi_remove (at, true);
  release_defs (stmt);
}

void
lower_selects (function *fn)
{
  std::vector<gassign *> selects;
  for_each_statement (fn, [&] (gimple *stmt) {
    if (is_select (stmt) && is_selectable (TREE_TYPE (gimple_assign_lhs (stmt)))
        && !stmt_references_abnormal_ssa_name (stmt))
      selects.push_back (as_a<gassign *> (stmt));
  });
  for (gassign *select : selects)
    lower_select (select);
}

} // namespace annot::branchless
