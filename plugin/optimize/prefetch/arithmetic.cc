/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The operations of a draft.  Their operands may be garbage, so none may trap
   or be undefined: GCC would take that as a promise about the real loop.  */

#include "optimize/prefetch/draft.h"

#include "builtins.h"
#include "gimple-fold.h"

namespace annot::prefetch
{
namespace
{

bool
has_null (const trees &values)
{
  return std::count (values.begin (), values.end (), NULL_TREE) != 0;
}

bool
is_scalar (tree type)
{
  return INTEGRAL_TYPE_P (type) || POINTER_TYPE_P (type)
         || SCALAR_FLOAT_TYPE_P (type);
}

} // namespace

bool
may_raise (tree_code code, tree type, tree operand)
{
  return flag_trapping_math && code != COND_EXPR && code != SSA_NAME
         && (FLOAT_TYPE_P (type) || FLOAT_TYPE_P (TREE_TYPE (operand)));
}

bool
is_inexact (tree_code code, const trees &operands)
{
  return is_division (code) && code != RDIV_EXPR
         && !tree_expr_nonnegative_p (operands[1]);
}

tree
draft::build (tree_code code, tree type, const trees &operands)
{
  if (has_null (operands) || !is_scalar (type)
      || !is_scalar (TREE_TYPE (operands[0])))
    return NULL_TREE;
  tree &result = m_results[{ code, TYPE_MAIN_VARIANT (type), operands }];
  if (result)
    return result;

  gimple_seq statements = nullptr;
  tree_code_class kind = TREE_CODE_CLASS (code);
  if (code == SSA_NAME)
    result = operands[0];
  else if (kind == tcc_unary)
    result = gimple_build (&statements, code, type, operands[0]);
  else if (kind == tcc_binary || kind == tcc_comparison)
    result = gimple_build (&statements, code, type, operands[0], operands[1]);
  else if (code == COND_EXPR)
    result = gimple_build (&statements, code, type, operands[0], operands[1],
                           operands[2]);
  if (statements && !insert (statements, operands))
    result = NULL_TREE;
  return result;
}

tree
draft::convert (tree type, tree value)
{
  if (!value || useless_type_conversion_p (type, TREE_TYPE (value)))
    return value;
  return build (NOP_EXPR, type, { value });
}

tree
draft::compute (tree_code code, tree type, trees operands)
{
  if (has_null (operands) || !is_scalar (type)
      || may_raise (code, type, operands[0]))
    return NULL_TREE;
  if (FLOAT_TYPE_P (type))
    return build (code, type, operands);

  if (is_division (code))
    {
      operands[1]
          = build (MAX_EXPR, type, { operands[1], build_one_cst (type) });
      return build (code == EXACT_DIV_EXPR ? TRUNC_DIV_EXPR : code, type,
                    operands);
    }
  if (code == ABS_EXPR)
    return convert (type,
                    build (ABSU_EXPR, unsigned_type_for (type), operands));
  if (wrapping_code (code) == ERROR_MARK)
    return build (code, type, operands);

  tree wrapping_type = unsigned_type_for (type);
  for (tree &operand : operands)
    operand = convert (wrapping_type, operand);
  return convert (type, build (wrapping_code (code), wrapping_type, operands));
}

tree
draft::recall (gcall *call, const trees &arguments)
{
  tree callee = gimple_call_fndecl (call);
  tree type = TREE_TYPE (gimple_call_lhs (call));
  auto is_integer = [] (tree value) {
    return value && INTEGRAL_TYPE_P (TREE_TYPE (value));
  };
  if (!callee || !fndecl_built_in_p (callee) || !is_inexpensive_builtin (callee)
      || !(gimple_call_flags (call) & ECF_CONST)
      || gimple_has_side_effects (call) || !INTEGRAL_TYPE_P (type)
      || !std::all_of (arguments.begin (), arguments.end (), is_integer))
    return NULL_TREE;

  auto_vec<tree> list;
  for (tree argument : arguments)
    list.safe_push (argument);
  gcall *copy = gimple_build_call_vec (callee, list);
  tree result = make_ssa_name (type);
  gimple_call_set_lhs (copy, result);
  return insert (gimple_seq_alloc_with_stmt (copy), arguments) ? result
                                                               : NULL_TREE;
}

tree
draft::advance (tree value, tree step, unsigned times)
{
  if (!value || (step && integer_zerop (step)))
    return value;
  tree type = unsigned_type_for (TREE_TYPE (value));
  tree gain = build (MULT_EXPR, type,
                     { convert (type, step), build_int_cst (type, times) });
  return convert (TREE_TYPE (value),
                  build (PLUS_EXPR, type, { convert (type, value), gain }));
}

address
draft::add (tree base, tree offset, HOST_WIDE_INT constant_bytes)
{
  if (base && TREE_CODE (base) == ADDR_EXPR)
    {
      tree &name = m_objects[TREE_OPERAND (base, 0)];
      if (!name)
        name = after (entrance (m_loop), unshare_expr (base));
      base = name;
    }
  return { build (PLUS_EXPR, sizetype,
                  { convert (sizetype, base), convert (sizetype, offset) }),
           constant_bytes };
}

tree
draft::sum (address where)
{
  return build (PLUS_EXPR, sizetype,
                { where.varying, size_int (where.constant_bytes) });
}

/* Any bits at any alignment, which any store may have written.  */
tree
draft::memory_at (tree type, tree where)
{
  tree any_pointer
      = build_pointer_type_for_mode (char_type_node, ptr_mode, true);
  tree pointer = convert (any_pointer, where);
  return pointer ? build2 (MEM_REF, build_aligned_type (type, BITS_PER_UNIT),
                           pointer, build_int_cst (any_pointer, 0))
                 : NULL_TREE;
}

tree
draft::load (tree type, tree where)
{
  tree bits = SCALAR_FLOAT_TYPE_P (type)
                  ? TYPE_MAIN_VARIANT (type)
                  : build_nonstandard_integer_type (
                      int_size_in_bytes (type) * BITS_PER_UNIT, true);
  tree ref = memory_at (bits, where);
  if (!ref)
    return NULL_TREE;
  tree result = make_ssa_name (bits);
  if (!insert (gimple_seq_alloc_with_stmt (gimple_build_assign (result, ref)),
               { TREE_OPERAND (ref, 0) }))
    return NULL_TREE;
  return convert (type, result);
}

bool
draft::store (tree where, tree value, tree reader)
{
  tree ref = value ? memory_at (TREE_TYPE (value), where) : NULL_TREE;
  if (!ref)
    return false;
  gassign *stmt = gimple_build_assign (ref, value);
  if (!insert (gimple_seq_alloc_with_stmt (stmt),
               { TREE_OPERAND (ref, 0), value }))
    return false;
  m_stores[reader].push_back (stmt);
  return true;
}

} // namespace annot::prefetch
