/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the passes that run code early need to know of GCC's operations.  */
#ifndef ANNOT_OPTIMIZE_OPERATIONS_H
#define ANNOT_OPTIMIZE_OPERATIONS_H

#include "gcc-api.h"

namespace annot
{

/* The branch that ends BB, or null.  */
inline gcond *
branch_of (basic_block bb)
{
  return safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_nondebug_bb (bb)));
}

/* Whether CODE gives a quotient or a remainder.  */
inline bool
is_division (tree_code code)
{
  return code >= TRUNC_DIV_EXPR && code <= EXACT_DIV_EXPR;
}

/* The code that does the work of CODE on unsigned integers, if CODE can
   overflow.  Otherwise ERROR_MARK.  */
inline tree_code
wrapping_code (tree_code code)
{
  switch (code)
    {
    case POINTER_PLUS_EXPR:
      return PLUS_EXPR;
    case POINTER_DIFF_EXPR:
      return MINUS_EXPR;
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MULT_EXPR:
    case NEGATE_EXPR:
    case LSHIFT_EXPR:
      return code;
    default:
      return ERROR_MARK;
    }
}

} // namespace annot

#endif
