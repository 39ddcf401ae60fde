/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding the calls that allocate, and the arguments that give the size.

     void *take (struct pool *, size_t) __attribute__ ((alloc_size (2)));

   An allocator that is compiled here has a hook at its entry, which also serves
   its clones and calls through pointers.  Any other has one at each call.  */

#include "probe/code.h"
#include "probe/isa.h"

#include "ids/allocators.h"

namespace annot
{

namespace
{

/* The request for a function with these PARAMETERS, if the size is the product
   of those at the POSITIONS.  Nothing unless they come in registers.  */
annot_hook_request
request_for (const std::vector<tree> &parameters,
             const std::vector<unsigned> &positions)
{
  if (positions.empty ())
    return {};
  for (unsigned position : positions)
    if (position >= parameters.size ()
        || !INTEGRAL_TYPE_P (parameters[position])
        || !isa::is_in_own_register (parameters, position))
      return {};

  auto is_narrow = [&] (unsigned position) {
    return TYPE_PRECISION (parameters[position]) < POINTER_SIZE;
  };
  annot_hook_request request = {};
  request.allocator.hook = ANNOT_HOOK_ALLOCATOR;
  request.allocator.size = positions.back ();
  request.allocator.size_is_narrow = is_narrow (positions.back ());
  request.allocator.has_count = positions.size () > 1;
  request.allocator.count = positions.front ();
  request.allocator.count_is_narrow = is_narrow (positions.front ());
  return request;
}

annot_hook_request
request_at_entry ()
{
  std::vector<tree> parameters;
  std::map<std::string, unsigned> by_name;
  for (tree p = DECL_ARGUMENTS (current_function_decl); p; p = DECL_CHAIN (p))
    {
      if (DECL_NAME (p))
        by_name[IDENTIFIER_POINTER (DECL_NAME (p))] = parameters.size ();
      parameters.push_back (TREE_TYPE (p));
    }

  /* A clone may have lost parameters, and a part may not return the block.  */
  std::vector<unsigned> positions;
  for (const char *name : origin_of (current_function_decl)->size_parameters)
    if (*name)
      positions.push_back (by_name.count (name) ? by_name[name] : UINT_MAX);
  if (!POINTER_TYPE_P (TREE_TYPE (TREE_TYPE (current_function_decl)))
      || !isa::has_usual_convention (current_function_decl))
    return {};
  return request_for (parameters, positions);
}

annot_hook_request
request_at_call (tree callee)
{
  if (!isa::has_usual_convention (callee))
    return {};
  annot_hook_request request
      = request_for (parameter_types (callee), size_positions (callee));
  request.allocator.precedes_call = request.allocator.hook != ANNOT_HOOK_NONE;
  return request;
}

/* Whether libprof intercepts CALLEE, or what it calls, in a dynamic program. */
bool
is_standard (tree callee)
{
  return fndecl_built_in_p (callee) || DECL_IS_OPERATOR_NEW_P (callee)
         || DECL_IN_SYSTEM_HEADER (callee);
}

} // namespace

void
find_allocators (code &function)
{
  function.allocation = request_at_entry ();
  function.has_own_allocator = function.allocation.bits;
  for (block &b : function.blocks)
    {
      if (b.ending != ANNOT_ENDS_IN_CALL)
        continue;
      tree callee
          = SYMBOL_REF_DECL (isa::called_symbol (b.instructions.back ().insn));
      if (!callee || TREE_CODE (callee) != FUNCTION_DECL
          || is_probed_here (callee))
        continue;
      b.allocation = request_at_call (callee);
      function.has_own_allocator |= b.allocation.bits && !is_standard (callee);
    }
}

} // namespace annot
