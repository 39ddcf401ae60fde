/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the declaration of a function says about its part in allocating.  */
#ifndef ANNOT_IDS_ALLOCATORS_H
#define ANNOT_IDS_ALLOCATORS_H

#include "base/gcc-api.h"
#include "ids/named-allocator.h"

namespace annot
{

/* Take the functions in the list NAMED for allocators, whatever they say.  */
void name_allocators (const annot_named_allocator *named);

/* Keep DECL out of line if it was named with a size, so that its blocks can be
   seen.  */
void keep_allocator_whole (tree decl);

/* Whether a block that DECL allocates is better named after its caller.  That
   is so in a system header, in an allocator, and in whatever takes an integer
   and returns "void *", since that does not know what the block is for.  */
bool allocates_for_caller (tree decl);

std::vector<tree> parameter_types (tree decl);

/* If DECL returns a new block: the one or two parameters, counting from 0,
   whose product is its size.  */
std::vector<unsigned> size_positions (tree decl);

} // namespace annot

#endif
