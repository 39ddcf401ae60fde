/* SPDX-License-Identifier: MIT */
/* Under data=yes: which object each address belongs to.

   All threads share the map.  The process's lock, held for writing, covers the
   names and any painting.  With it held only for reading, a painter also takes
   the last level's lock.  A forked child keeps its parent's map.  */
#ifndef ANNOT_OBJECTS_H
#define ANNOT_OBJECTS_H

#include "model/owners.h"
#include "module.h"
#include "pages.h"

/* The owner of a heap block is the id of the run whose call allocated it.  */
#define ANNOT_STACK_OWNER (UINT64_C (1) << 32)
#define ANNOT_FIRST_GLOBAL_OWNER (ANNOT_STACK_OWNER + 1)

struct annot_objects
{
  struct annot_owners owners;
  ANNOT_ARRAY (const char *) globals; /* Their symbols.  */
};

/* What these cannot find out stays nobody's.  They return false only if memory
   runs out.  */

/* globals.c: paint the variables in the symbol table of MODULE's file.  */
bool annot_add_globals (struct annot_objects *objects,
                        const struct annot_module *module);

/* stacks.c: paint the calling thread's stack.  */
bool annot_add_stack (struct annot_objects *objects);

/* heap.c: the calling thread has been given the BYTES at BLOCK, which may be
   null or MAP_FAILED and is returned.  This keeps errno.  */
void *annot_allocated (void *block, size_t bytes);

#endif
