/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognising allocators and their wrappers.  */

#include "ids/allocators.h"

namespace annot
{
namespace
{

const annot_named_allocator *named_allocators;

const annot_named_allocator *
find_named (tree decl)
{
  const annot_named_allocator *named = named_allocators;
  while (named
         && !(DECL_NAME (decl) && id_equal (DECL_NAME (decl), named->name)))
    named = named->next;
  return named;
}

bool
returns_untyped_pointer (tree decl)
{
  tree result = TREE_TYPE (TREE_TYPE (decl));
  return POINTER_TYPE_P (result) && VOID_TYPE_P (TREE_TYPE (result));
}

std::vector<unsigned>
integer_positions (tree decl)
{
  std::vector<tree> types = parameter_types (decl);
  std::vector<unsigned> positions;
  for (unsigned i = 0; i < types.size (); i++)
    if (TREE_CODE (types[i]) == INTEGER_TYPE)
      positions.push_back (i);
  return positions;
}

/* A narrower integer may as well be a kind or a flag.  */
bool
takes_just_a_size (tree decl)
{
  std::vector<unsigned> positions = integer_positions (decl);
  return positions.size () == 1
         && TYPE_PRECISION (parameter_types (decl)[positions[0]])
                == TYPE_PRECISION (size_type_node);
}

} // namespace

void
name_allocators (const annot_named_allocator *named)
{
  named_allocators = named;
}

void
keep_allocator_whole (tree decl)
{
  const annot_named_allocator *named = find_named (decl);
  if (!named || !named->positions[0] || DECL_DISREGARD_INLINE_LIMITS (decl))
    return;
  DECL_UNINLINABLE (decl) = true;
  for (const char *name : { "noinline", "noclone" })
    DECL_ATTRIBUTES (decl)
        = tree_cons (get_identifier (name), NULL_TREE, DECL_ATTRIBUTES (decl));
}

std::vector<tree>
parameter_types (tree decl)
{
  std::vector<tree> types;
  for (tree list = TYPE_ARG_TYPES (TREE_TYPE (decl));
       list && !VOID_TYPE_P (TREE_VALUE (list)); list = TREE_CHAIN (list))
    types.push_back (TREE_VALUE (list));
  return types;
}

std::vector<unsigned>
size_positions (tree decl)
{
  std::vector<unsigned> positions;
  if (!POINTER_TYPE_P (TREE_TYPE (TREE_TYPE (decl))))
    return positions;
  if (const annot_named_allocator *named = find_named (decl))
    {
      for (unsigned position : named->positions)
        if (position)
          positions.push_back (position - 1);
    }
  else if (tree attribute = lookup_attribute (
               "alloc_size", TYPE_ATTRIBUTES (TREE_TYPE (decl))))
    {
      for (tree list = TREE_VALUE (attribute); list; list = TREE_CHAIN (list))
        if (tree_fits_uhwi_p (TREE_VALUE (list)))
          positions.push_back (tree_to_uhwi (TREE_VALUE (list)) - 1);
    }
  else if (DECL_IS_MALLOC (decl) && returns_untyped_pointer (decl)
           && takes_just_a_size (decl)
           && lookup_attribute ("malloc", DECL_ATTRIBUTES (decl)))
    positions = integer_positions (decl);
  else if (DECL_IS_OPERATOR_NEW_P (decl) && parameter_types (decl).size () == 1)
    positions.push_back (0);
  return positions;
}

bool
allocates_for_caller (tree decl)
{
  return DECL_IN_SYSTEM_HEADER (decl) || find_named (decl)
         || lookup_attribute ("malloc", DECL_ATTRIBUTES (decl))
         || !size_positions (decl).empty ()
         || (returns_untyped_pointer (decl)
             && !integer_positions (decl).empty ());
}

} // namespace annot
