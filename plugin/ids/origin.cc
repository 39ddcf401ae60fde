/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Naming functions, and tracing clones back to them.  */

#include "ids/number.h"

#include "base/logs.h"
#include "ids/allocators.h"
#include "ids/position.h"

namespace annot
{
namespace
{

std::map<unsigned, const origin *> by_uid;
std::map<std::string, const origin *> by_symbol;

std::string
symbol_of (tree decl)
{
  return targetm.strip_name_encoding (
      IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl)));
}

/* A name for DECL that does not depend on the rest of the unit.  */
std::string
stable_name (tree decl)
{
  /* The symbol of a nested function in C or Fortran ends in a serial number.
     Merely asking for it would renumber the unit's other local symbols.  */
  tree outer = decl_function_context (decl);
  if (outer && DECL_NAME (decl) && !lang_GNU_CXX ())
    return stable_name (outer) + "." + IDENTIFIER_POINTER (DECL_NAME (decl));
  return symbol_of (decl);
}

const origin *
find_by_uid (tree decl)
{
  auto found = by_uid.find (DECL_UID (decl));
  return found != by_uid.end () ? found->second : nullptr;
}

/* GCC names what it derives from "f" by adding suffixes: "f.part.0.isra.0",
   "f._omp_fn.1".  For an OpenMP body or the clone of a C++ constructor, that
   is the only link left.  */
const origin *
find_by_symbol (std::string symbol)
{
  for (size_t dot; (dot = symbol.rfind ('.')) != std::string::npos;)
    {
      symbol.resize (dot);
      auto found = by_symbol.find (symbol);
      if (found != by_symbol.end ())
        return found->second;
    }
  return nullptr;
}

/* The name of the Nth factor of the size of the block that DECL returns.  */
const char *
size_parameter (tree decl, unsigned n)
{
  std::vector<unsigned> positions = size_positions (decl);
  tree parameter = n < positions.size ()
                       ? chain_index (positions[n], DECL_ARGUMENTS (decl))
                       : NULL_TREE;
  return parameter && DECL_NAME (parameter)
             ? intern (IDENTIFIER_POINTER (DECL_NAME (parameter)))
             : "";
}

} // namespace

const origin *
make_origin (tree decl, uint64_t fingerprint, const std::string &shape)
{
  bool is_wrapper = DECL_DECLARED_INLINE_P (decl)
                    && lookup_attribute ("artificial", DECL_ATTRIBUTES (decl));
  const origin *function
      = new origin{ intern (stable_name (decl)),
                    position_of (DECL_SOURCE_LOCATION (decl)),
                    fingerprint,
                    intern (shape),
                    is_wrapper,
                    DECL_IN_SYSTEM_HEADER (decl) != 0,
                    allocates_for_caller (decl),
                    { size_parameter (decl, 0), size_parameter (decl, 1) } };
  keep_allocator_whole (decl);
  set_origin (decl, function);
  return function;
}

void
set_origin (tree decl, const origin *function)
{
  by_uid[DECL_UID (decl)] = function;
  if (DECL_ASSEMBLER_NAME_SET_P (decl))
    by_symbol[symbol_of (decl)] = function;
}

const origin *
find_origin (tree decl)
{
  if (const origin *own = find_by_uid (decl))
    return own;
  if (const origin *parent = find_by_symbol (symbol_of (decl)))
    return parent;
  return find_by_uid (DECL_ORIGIN (decl));
}

const origin *
origin_of (tree decl)
{
  if (const origin *known = find_origin (decl))
    return known;
  return make_origin (decl, 0, "");
}

} // namespace annot
