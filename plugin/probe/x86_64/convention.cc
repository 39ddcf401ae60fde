/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The calling convention: where arguments are, and how large a frame is.  */

#include "probe/isa.h"

#include "tm_p.h"

namespace annot
{
namespace isa
{

bool
has_usual_convention (tree decl)
{
  return ix86_function_type_abi (TREE_TYPE (decl)) == SYSV_ABI;
}

bool
is_in_own_register (const std::vector<tree> &types, unsigned position)
{
  return position < X86_64_REGPARM_MAX
         && std::all_of (types.begin (), types.begin () + position + 1,
                         [] (tree type) {
                           return (POINTER_TYPE_P (type)
                                   || INTEGRAL_TYPE_P (type))
                                  && TYPE_PRECISION (type) <= BITS_PER_WORD;
                         })
         && TYPE_PRECISION (types[position])
                >= TYPE_PRECISION (integer_type_node);
}

unsigned
frame_bytes ()
{
  HOST_WIDE_INT offset;
  INITIAL_ELIMINATION_OFFSET (ARG_POINTER_REGNUM, STACK_POINTER_REGNUM, offset);
  return offset - INCOMING_FRAME_SP_OFFSET;
}

} // namespace isa
} // namespace annot
