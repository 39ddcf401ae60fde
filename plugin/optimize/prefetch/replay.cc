/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The value that an expression will have later on.  */

#include "optimize/prefetch/replay.h"

namespace annot::prefetch
{

value
replay::fail (const char *why)
{
  obstacle = why;
  return {};
}

address
replay::locate (tree ref, moment when, value *quality)
{
  reference parts (ref);
  if (!parts.base)
    {
      *quality = fail ("it depends on volatile or unusual memory");
      return {};
    }
  value base = of (parts.base, when), offset = of (parts.offset, when);
  address result = m_code.add (base.expr, offset.expr, parts.constant_bytes);
  *quality = base.with (offset).giving (m_code.sum (result));
  return result;
}

value
replay::of (tree expr, moment when)
{
  /* The offset of "a[-1]" holds a constant that is marked as overflowed.  GCC
     does not share those, so one address would get two names.  */
  if (is_gimple_min_invariant (expr))
    return exactly (TREE_OVERFLOW_P (expr) ? drop_tree_overflow (expr) : expr);
  if (TREE_CODE (expr) == SSA_NAME)
    return is_usable (expr) ? of_name (expr, when) : value{};
  if (TREE_CODE (expr) == ADDR_EXPR)
    {
      value found;
      locate (TREE_OPERAND (expr, 0), when, &found);
      return found.giving (m_code.convert (TREE_TYPE (expr), found.expr));
    }
  trees operands = operands_of (expr);
  if (operands.empty ())
    return {};
  return of_operation ({ TREE_CODE (expr), TREE_TYPE (expr), operands }, when,
                       nullptr);
}

value
replay::of_result (gimple *def, moment when)
{
  if (tree copied = behind_barrier (def))
    return of (copied, when);
  auto assignment = dyn_cast<gassign *> (def);
  if (!assignment)
    return {};
  if (gimple_assign_load_p (assignment))
    return of_load (assignment, when);
  if (gimple_assign_single_p (assignment))
    return of (gimple_assign_rhs1 (assignment), when);
  return of_operation (operation_of (assignment), when, assignment);
}

value
replay::of_all (const trees &real, moment when, trees *results)
{
  value all = exactly (NULL_TREE);
  for (tree operand : real)
    {
      value each = of (operand, when);
      results->push_back (each.expr);
      all = all.with (each);
    }
  return all;
}

} // namespace annot::prefetch
