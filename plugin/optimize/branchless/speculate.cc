/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Making a statement harmless where the program would not have run it.

     wanted only if c       becomes
       *p = x                 *(c ? p : &slot) = x
       x = a / b              x = a / (c ? b : 1)
       x = a + b              x = (int) ((unsigned) a + (unsigned) b)
       x = a << b             x = a << (b & 31)
       x = f * g              x = (c ? f : 0.0) * (c ? g : 0.0)
       x = sum + f            x = sum + (c ? f : -0.0)

   So nothing traps, raises a floating-point flag or is undefined.  What GCC
   has learnt of a result from the way to it is forgotten.  */

#include "optimize/branchless/speculate.h"

#include "internal-fn.h"
#include "tree-ssa.h"

#include "optimize/operations.h"

namespace annot::branchless
{
namespace
{

tree_code
operation_of (const gimple *stmt)
{
  if (const gcond *branch = dyn_cast<const gcond *> (stmt))
    return gimple_cond_code (branch);
  return gimple_assign_rhs_code (stmt);
}

/* The number of the first operand that STMT reads, and of the one after its
   last.  */
std::pair<unsigned, unsigned>
inputs_of (const gimple *stmt)
{
  if (is_a<const gcond *> (stmt))
    return { 0, 2 };
  return { 1, gimple_num_ops (stmt) };
}

template <typename Test>
bool
has_operand_of_type (const gimple *stmt, Test test)
{
  for (unsigned i = 0; i < inputs_of (stmt).second; i++)
    if (test (TREE_TYPE (gimple_op (stmt, i))))
      return true;
  return false;
}

bool
is_shift (tree_code code)
{
  return code == LSHIFT_EXPR || code == RSHIFT_EXPR || code == LROTATE_EXPR
         || code == RROTATE_EXPR;
}

bool
may_raise_exception (gimple *stmt)
{
  tree_code code = operation_of (stmt);
  if (gimple_assign_single_p (stmt) || code == NEGATE_EXPR || code == ABS_EXPR)
    return false;
  if (code == COND_EXPR || TREE_CODE_CLASS (code) == tcc_comparison)
    return gimple_could_trap_p (stmt);
  return flag_trapping_math && has_operand_of_type (stmt, [] (tree type) {
           return FLOAT_TYPE_P (type);
         });
}

/* VALUE with any sign.  */
tree
magnitude_of (tree value)
{
  const gassign *source = definition_of (value);
  tree_code code = source ? operation_of (source) : ERROR_MARK;
  return code == NEGATE_EXPR || code == ABS_EXPR ? gimple_assign_rhs1 (source)
                                                 : value;
}

/* Whether comparing VALUE can raise no flag that the branch FIRST has not.  A
   test of order raises one for any NaN, but a test of equality does not.  */
bool
is_compared_by (gcond *first, tree value)
{
  tree_code code = gimple_cond_code (first);
  return (code == LT_EXPR || code == LE_EXPR || code == GT_EXPR
          || code == GE_EXPR)
         && (magnitude_of (value) == magnitude_of (gimple_cond_lhs (first))
             || magnitude_of (value) == magnitude_of (gimple_cond_rhs (first)));
}

/* What operand number I of STMT has to be replaced by when STMT is not wanted,
   or null if it can stay.  The branch FIRST has been run before.  */
tree
harmless_operand (gimple *stmt, unsigned i, gcond *first)
{
  tree operand = gimple_op (stmt, i), type = TREE_TYPE (operand);
  tree_code code = operation_of (stmt);
  if (tree old_value = accumulator_of (stmt))
    {
      if (operand == old_value)
        return nullptr;
      if (code == PLUS_EXPR)
        return build_real (type, real_value_negate (&dconst0));
      return code == MINUS_EXPR ? build_zero_cst (type) : build_one_cst (type);
    }
  if (CONSTANT_CLASS_P (operand)
      || (TREE_CODE_CLASS (code) == tcc_comparison
          && is_compared_by (first, operand)))
    return nullptr;
  if (is_division (code) && i == 2)
    return build_one_cst (type);
  return may_raise_exception (stmt) ? build_zero_cst (type) : nullptr;
}

/* Whether a constant makes STMT harmful, whatever its other operands are.  */
bool
has_harmful_constant (gimple *stmt)
{
  auto [first, end] = inputs_of (stmt);
  bool is_all_constant = true;
  for (unsigned i = first; i < end; i++)
    {
      tree operand = gimple_op (stmt, i);
      is_all_constant &= CONSTANT_CLASS_P (operand);
      if (may_raise_exception (stmt) && TREE_CODE (operand) == REAL_CST
          && !real_isfinite (TREE_REAL_CST_PTR (operand)))
        return true;
      if (is_division (operation_of (stmt)) && i == 2
          && (zerop (operand) || integer_all_onesp (operand)))
        return true;
    }
  return is_all_constant && may_raise_exception (stmt);
}

/* Whether STMT adds a product, and would round differently if a select kept
   the two from being fused.  */
bool
is_fusable (const gimple *stmt)
{
  auto is_product = [] (tree value) {
    const gassign *source = definition_of (value);
    return source && gimple_assign_rhs_code (source) == MULT_EXPR;
  };
  tree type = TREE_TYPE (gimple_op (stmt, 0));
  return (operation_of (stmt) == PLUS_EXPR || operation_of (stmt) == MINUS_EXPR)
         && FLOAT_TYPE_P (type) && flag_fp_contract_mode == FP_CONTRACT_FAST
         && direct_internal_fn_supported_p (IFN_FMA, type, OPTIMIZE_FOR_BOTH)
         && (is_product (gimple_op (stmt, 1))
             || is_product (gimple_op (stmt, 2)));
}

const char *
obstacle_in_arithmetic (gimple *stmt)
{
  if (has_operand_of_type (stmt,
                           [] (tree type) { return !is_selectable (type); }))
    return "an arm works on wide numbers or vectors";
  if (has_harmful_constant (stmt)
      || (operation_of (stmt) == COND_EXPR && may_raise_exception (stmt))
      || has_operand_of_type (stmt, [] (tree type) {
           return INTEGRAL_TYPE_P (type) && TYPE_OVERFLOW_TRAPS (type);
         }))
    return "an arm may trap";
  if (is_shift (operation_of (stmt))
      && !pow2p_hwi (TYPE_PRECISION (TREE_TYPE (gimple_op (stmt, 0)))))
    return "an arm shifts a bit-field";
  if (is_fusable (stmt))
    return "an arm has a fused multiply-add";
  return nullptr;
}

/* The value of STMT by operations that are defined for all operands, or null
   if its own is.  */
tree
defined_value (builder &code, gassign *stmt)
{
  tree type = TREE_TYPE (gimple_assign_lhs (stmt));
  tree_code operation = gimple_assign_rhs_code (stmt);
  tree left = gimple_assign_rhs1 (stmt), right = gimple_assign_rhs2 (stmt);
  if (operation == ADDR_EXPR)
    return address_of (code, TREE_OPERAND (left, 0), type);
  if (is_shift (operation))
    {
      tree mask = build_int_cst (TREE_TYPE (right), TYPE_PRECISION (type) - 1);
      return code.build (
          operation, type, left,
          code.build (BIT_AND_EXPR, TREE_TYPE (right), right, mask));
    }
  if (operation == EXACT_DIV_EXPR)
    return code.build (TRUNC_DIV_EXPR, type, left, right);
  if (!(POINTER_TYPE_P (type) || INTEGRAL_TYPE_P (type))
      || !TYPE_OVERFLOW_UNDEFINED (type))
    return nullptr;

  tree wrapping = unsigned_type_for (type);
  if (operation == ABS_EXPR)
    return code.convert (type, code.build (ABSU_EXPR, wrapping, left));
  operation = wrapping_code (operation);
  if (operation == ERROR_MARK)
    return nullptr;
  left = code.convert (wrapping, left);
  return code.convert (type, right ? code.build (operation, wrapping, left,
                                                 code.convert (wrapping, right))
                                   : code.build (operation, wrapping, left));
}

void
guard_operands (builder &code, gimple *stmt, condition when, gcond *first)
{
  for (auto [i, end] = inputs_of (stmt); i < end; i++)
    if (tree harmless = harmless_operand (stmt, i, first))
      gimple_set_op (stmt, i,
                     code.select (when, gimple_op (stmt, i), harmless));
}

void
redirect_accesses (builder &code, gimple *stmt, condition when,
                   dummy_slots &slots)
{
  for (unsigned i : { 0, 1 })
    if (tree operand = gimple_op (stmt, i); is_memory (operand))
      gimple_set_op (stmt, i, slots.redirect (code, operand, i == 0, when));
}

bool
is_unset (tree value)
{
  return SSA_NAME_IS_DEFAULT_DEF (value)
         && ssa_undefined_value_p (value, false);
}

tree
initialized (tree value, hash_set<tree> &seen)
{
  if (TREE_CODE (value) != SSA_NAME || !is_selectable (TREE_TYPE (value)))
    return value;
  if (is_unset (value))
    return build_zero_cst (TREE_TYPE (value));
  gphi *phi = dyn_cast<gphi *> (SSA_NAME_DEF_STMT (value));
  if (phi && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI (value) && !seen.add (value))
    for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
      SET_PHI_ARG_DEF (phi, i, initialized (gimple_phi_arg_def (phi, i), seen));
  return value;
}

} // namespace

const char *
obstacle_in (gimple *stmt)
{
  if (gimple_call_builtin_p (stmt, BUILT_IN_PREFETCH))
    return nullptr;
  if (is_gimple_call (stmt))
    return "an arm has a call";
  if (gimple_has_volatile_ops (stmt))
    return "an arm has a volatile access";
  if ((!is_gimple_assign (stmt) && !is_a<gcond *> (stmt))
      || stmt_could_throw_p (cfun, stmt)
      || stmt_references_abnormal_ssa_name (stmt))
    return "an arm has a statement that cannot run on both paths";
  if (!gimple_vuse (stmt))
    return obstacle_in_arithmetic (stmt);

  for (unsigned i : { 0, 1 })
    if (is_memory (gimple_op (stmt, i)))
      if (const char *obstacle = obstacle_in_access (gimple_op (stmt, i)))
        return obstacle;
  return nullptr;
}

std::vector<tree>
guards_of (gimple *stmt, gcond *first)
{
  std::vector<tree> types;
  if (is_gimple_call (stmt))
    return types;
  if (gimple_vuse (stmt))
    types.assign (is_memory (gimple_op (stmt, 0))
                      + is_memory (gimple_op (stmt, 1)),
                  ptr_type_node);
  else
    for (auto [i, end] = inputs_of (stmt); i < end; i++)
      if (tree harmless = harmless_operand (stmt, i, first))
        types.push_back (TREE_TYPE (harmless));
  return types;
}

tree
accumulator_of (gimple *stmt)
{
  tree_code code = is_gimple_assign (stmt) ? operation_of (stmt) : ERROR_MARK;
  if (code != PLUS_EXPR && code != MINUS_EXPR && code != MULT_EXPR
      && code != RDIV_EXPR)
    return nullptr;
  tree result = gimple_assign_lhs (stmt);
  tree left = gimple_assign_rhs1 (stmt), right = gimple_assign_rhs2 (stmt);
  use_operand_p use;
  gimple *user;
  if (!FLOAT_TYPE_P (TREE_TYPE (result)) || left == right
      || HONOR_SNANS (result) || HONOR_SIGN_DEPENDENT_ROUNDING (result)
      || !single_imm_use (result, &use, &user) || !is_a<gphi *> (user))
    return nullptr;

  for (unsigned i = 0; i < gimple_phi_num_args (user); i++)
    if (tree other = gimple_phi_arg_def (user, i);
        other == left || (other == right && commutative_tree_code (code)))
      return other;
  return nullptr;
}

tree
initialized (tree value)
{
  hash_set<tree> seen;
  return initialized (value, seen);
}

void
speculate (gimple_stmt_iterator *at, condition when, gcond *first,
           dummy_slots &slots)
{
  gimple *stmt = gsi_stmt (*at);
  if (is_gimple_call (stmt))
    return;
  gimple_set_no_warning (stmt, true);
  builder code (gimple_location (stmt));
  use_operand_p use;
  ssa_op_iter each;
  FOR_EACH_SSA_USE_OPERAND (use, stmt, each, SSA_OP_USE)
  if (tree value = USE_FROM_PTR (use); initialized (value) != value)
    SET_USE (use, code.copy (initialized (value)));

  if (gimple_vuse (stmt))
    redirect_accesses (code, stmt, when, slots);
  else
    guard_operands (code, stmt, when, first);

  tree value = nullptr;
  if (gassign *assignment = dyn_cast<gassign *> (stmt))
    {
      if (TREE_CODE (gimple_assign_lhs (stmt)) == SSA_NAME)
        reset_flow_sensitive_info (gimple_assign_lhs (stmt));
      if (!gimple_vuse (stmt))
        value = defined_value (code, assignment);
    }
  code.insert_before (at);
  if (value)
    gimple_assign_set_rhs_from_tree (at, value);
  update_stmt (gsi_stmt (*at));
}

} // namespace annot::branchless
