/* SPDX-License-Identifier: MIT */
/* The notes in the data stream: marks of trees, and new blocks of the heap.  A
   note has one word, so any others go ahead of it.  */

#include "simulate/batch.h"

static bool
count_traversal (struct annot_counts *counts, struct annot_traversal traversal)
{
  annot_bag *bag = &counts->bags[ANNOT_BAG_TRAVERSALS];
  union annot_bag_key key
      = { .part = { traversal.site, ANNOT_PART_TRAVERSALS, traversal.order } };
  union annot_bag_key of_nodes
      = { .part = { traversal.site, ANNOT_PART_NODES, traversal.order } };
  return !traversal.site
         || (annot_bag_add (bag, key, 1)
             && annot_bag_add (bag, of_nodes, traversal.nodes));
}

static bool
take_mark (const struct annot_batch *batch, struct annot_data_event note)
{
  struct annot_core *core = batch->core;
  if (!core->trees && !(core->trees = annot_tree_model_new (&core->arena)))
    return false;
  struct annot_tree_event event = { .mark.bits = note.address,
                                    .node = core->noted[ANNOT_NOTE_FIRST],
                                    .target = core->noted[ANNOT_NOTE_SECOND],
                                    .site = note.access };
  return count_traversal (batch->counts,
                          annot_tree_model_see (core->trees, event))
         && !core->arena.exhausted;
}

bool
annot_end_traversals (struct annot_core *core, struct annot_counts *counts)
{
  struct annot_traversal traversal;
  while (core->trees && (traversal = annot_tree_model_end (core->trees)).site)
    if (!count_traversal (counts, traversal))
      return false;
  return true;
}

/* The last run before the control event END that had code, or made a call.  It
   ends in the call that left probed code.  */
static uint32_t
last_run (const struct annot_batch *batch, size_t end)
{
  for (size_t first = annot_control_index (batch->from.control); end > first;)
    {
      uint32_t id = batch->area->control[--end];
      const struct annot_run_details *run = &batch->code->details.at[id];
      if (run->instructions || run->is_call)
        return id;
    }
  return batch->core->last_run;
}

static bool
take_block (const struct annot_batch *batch, struct annot_data_event note)
{
  /* Whole granules of the map, which no two blocks share.  */
  const uint64_t granule = 16;
  uint64_t bytes
      = (batch->core->noted[ANNOT_NOTE_FIRST] + granule - 1) & -granule;

  struct annot_last_level *shared = batch->last_level;
  if (!batch->is_alone)
    pthread_mutex_lock (&shared->lock);
  bool ok = annot_owners_paint (&shared->objects.owners, note.address, bytes,
                                last_run (batch, annot_time_of (note)), true);
  if (!batch->is_alone)
    pthread_mutex_unlock (&shared->lock);
  return ok;
}

bool
annot_read_notes (const struct annot_batch *batch)
{
  struct annot_core *core = batch->core;
  const struct annot_access *accesses = batch->code->accesses.at;
  size_t end = annot_data_index (batch->to.data), shared_out = 0;
  for (size_t i = annot_data_index (batch->from.data); i < end; i++)
    {
      struct annot_data_event note = batch->area->data[i];
      if (!accesses[note.access].is_note)
        continue;
      if (note.access < ANNOT_NOTE_BLOCK)
        core->noted[note.access] = note.address;
      else if (note.access == ANNOT_NOTE_BLOCK
                   ? !annot_share_out (batch, &shared_out, annot_time_of (note))
                         || !take_block (batch, note)
                   : !take_mark (batch, note))
        return false;
    }
  core->last_run = last_run (batch, annot_control_index (batch->to.control));
  return !batch->options->tracks_data
         || annot_share_out (batch, &shared_out, SIZE_MAX);
}
