/* SPDX-License-Identifier: MIT */
/* A new heap block, in a process that has had threads.  */

#include "process/thread.h"

#include "cpu.h"

/* Simulating a batch early takes as long as some hundred misses.  */
enum
{
  LARGE_BYTES = 4096
};

/* Called by annot_paint_entry.  The thread's pending misses may be for what was
   at these addresses before, so they go first if the block is large.  */
void
annot_paint_at_once (const struct annot_block_note *block)
{
  struct annot_owners *owners = &annot_process.last_level.objects.owners;
  annot_owner old = annot_owner_at (owners, block->address + block->bytes / 2);
  if (block->bytes >= LARGE_BYTES && old && old != block->owner)
    annot_drain_entry ();
  if (!annot_paint_block (owners, block))
    annot_process.ran_out_of_memory = true;
}
