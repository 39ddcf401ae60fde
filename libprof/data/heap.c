/* SPDX-License-Identifier: MIT */
/* Hearing of a new block.

   Its misses are simulated later, perhaps after it has been freed and its
   address used again.  So it goes into the data stream as a note, and the map
   changes when the simulation gets there.  */

#include <sys/mman.h>

#include "hooks/hooks.h"
#include "thread.h"

/* Whether the map gives the block to the last run of this thread already.  No
   note of its own is pending, since there are other threads.  */
static bool
is_known (uintptr_t address, size_t bytes)
{
  const struct annot_area *area = annot_own_area ();
  size_t events = annot_control_index (area->cursors.control);
  return events
         && annot_owners_agree (&annot_process.last_level.objects.owners,
                                address, bytes, area->control[events - 1]);
}

void *
annot_allocated (void *block, size_t bytes)
{
  if (!block || block == MAP_FAILED || !annot_thread_has_area ())
    return block;

  /* Another thread may use the block before this one's batch is full.  */
  bool is_urgent = annot_process.has_had_threads;
  if (is_urgent && is_known ((uintptr_t)block, bytes))
    return block;
  annot_note (ANNOT_NOTE_FIRST, bytes);
  annot_note (ANNOT_NOTE_BLOCK, (uintptr_t)block);
  if (is_urgent)
    annot_drain_entry ();
  return block;
}
