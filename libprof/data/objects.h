/* SPDX-License-Identifier: MIT */
/* Under data=yes: which object each address belongs to.

   All threads share the map, and a forked child keeps its parent's.  The rest
   is under the process's lock, held for writing.  */
#ifndef ANNOT_OBJECTS_H
#define ANNOT_OBJECTS_H

#include "model/owners.h"
#include "modules/module.h"
#include "base/pages.h"
#include "model/call-stack.h"
#include "recording/heap.h"

/* The owner of a heap block is the id of the instruction that called for it. */
#define ANNOT_STACK_OWNER (UINT32_C (1) << 30)
#define ANNOT_FIRST_GLOBAL_OWNER (ANNOT_STACK_OWNER + 1)

struct annot_objects
{
  struct annot_owners owners;
  struct annot_run_call *calls;       /* See recording/heap.h.  */
  ANNOT_ARRAY (const char *) globals; /* Their symbols.  */
  struct annot_arena arena;           /* Holds those.  */
};

/* No two blocks of malloc's share one of these.  */
#define ANNOT_GRANULE_BYTES 16

/* Make the zeroed OBJECTS empty.  The entries cost nothing until they are used,
   and are enough for 16 GB of small blocks from different statements.  */
static inline bool
annot_objects_start (struct annot_objects *objects)
{
  objects->arena.get_chunk = annot_map;
  objects->owners.capacity = UINT32_C (1) << 30;
  objects->owners.entries
      = annot_map (objects->owners.capacity * sizeof *objects->owners.entries);
  objects->calls = annot_map (ANNOT_MAX_CALLING_RUNS * sizeof *objects->calls);
  return objects->owners.entries && objects->calls;
}

static inline bool
annot_paint_block (struct annot_owners *owners,
                   const struct annot_block_note *block)
{
  uint64_t padding = block->is_padded ? -block->bytes % ANNOT_GRANULE_BYTES : 0;
  return annot_owners_paint (owners, block->address, block->bytes + padding,
                             block->owner, true);
}

/* calls.c: record the calls of MODULE, whose runs have ROLES.  */
void annot_add_calls (struct annot_objects *objects,
                      const struct annot_module *module,
                      const struct annot_run_role *roles);

/* SITE of F, or else the innermost call that it was inlined through, that does
   not allocate for its caller; or none.  */
uint32_t annot_own_site (const struct annot_function *f, uint32_t site);

/* What these cannot find out stays nobody's.  They return false only if memory
   runs out.  */

/* globals.c: paint the variables in the symbol table of MODULE's file.  */
bool annot_add_globals (struct annot_objects *objects,
                        const struct annot_module *module);

/* stacks.c: paint the calling thread's stack.  */
bool annot_add_stack (struct annot_objects *objects);

#endif
