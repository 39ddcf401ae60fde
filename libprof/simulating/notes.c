/* SPDX-License-Identifier: MIT */
/* Acting on the notes of recording/area.h: node tags, new heap blocks, and
 * values.  */

#include "simulating/batch.h"

/* How far ahead to prefetch for a block.  */
enum
{
  EVENTS_AHEAD = 32
};

static bool
count_traversal (struct annot_counts *counts, struct annot_traversal traversal)
{
  annot_bag *bag = &counts->bags[ANNOT_BAG_TRAVERSALS];
  union annot_bag_key key = { .share = { traversal.site, ANNOT_SHARE_TRAVERSALS,
                                         traversal.order } };
  union annot_bag_key of_nodes
      = { .share = { traversal.site, ANNOT_SHARE_NODES, traversal.order } };
  return !traversal.site
         || (annot_bag_add (bag, key, 1)
             && annot_bag_add (bag, of_nodes, traversal.nodes));
}

static bool
take_tag (const struct annot_batch *batch, struct annot_data_event note)
{
  struct annot_core *core = batch->core;
  if (!core->trees && !(core->trees = annot_tree_model_new (&core->arena)))
    return false;
  struct annot_tree_event event = { .tag.bits = note.address,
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

/* Count the block of NOTE and give it its owner.  First assign the earlier
   misses, from the index *SHARED_OUT on, to the old owners.  */
static bool
take_block (const struct annot_batch *batch, struct annot_data_event note,
            size_t *shared_out)
{
  union annot_block_words words
      = { { batch->core->noted[ANNOT_NOTE_FIRST], note.address } };
  struct annot_block_note block
      = { words.is.address,
          (uint64_t)words.is.high_bytes << 32 | words.is.low_bytes,
          words.is.owner, .is_padded = words.is.is_padded };
  annot_bag *bag = batch->blocks;
  if (bag && words.is.is_counted && block.owner
      && !(annot_bag_add (bag,
                          (union annot_bag_key){
                              .share = { .id = block.owner,
                                         .counter = ANNOT_SHARE_BLOCKS } },
                          1)
           && annot_bag_add (bag,
                             (union annot_bag_key){
                                 .share = { .id = block.owner,
                                            .counter = ANNOT_SHARE_BYTES } },
                             block.bytes)))
    return false;
  if (words.is.is_painted)
    return true;
  *shared_out = annot_share_out (batch, *shared_out, annot_position_of (note));
  return annot_paint_block (&batch->last_level->objects.owners, &block);
}

static bool
take_value (const struct annot_batch *batch, union annot_value_note about)
{
  if (!ANNOT_RESERVE (batch->counts->values, (size_t)about.is.id + 1))
    return false;
  struct annot_usage *usage = &batch->counts->used_accesses;
  if (annot_usage_expect (usage, 1, batch->code->accesses.count))
    annot_usage_mark (usage, about.is.id);
  struct annot_values *values = &batch->counts->values.at[about.is.id];
  uint64_t value
      = about.is.value ? about.is.value : batch->core->noted[ANNOT_NOTE_FIRST];
  annot_vote_cast (&values->commonest, (int64_t)value);
  values->count++;
  values->powers_of_2 += value && !(value & (value - 1));
  values->quotients_0 += about.is.has_quotient_0;
  values->quotients_1 += about.is.has_quotient_1;
  return true;
}

/* Whether BATCH has a part of a value.  data.c has just counted its events.  */
static bool
has_values (const struct annot_batch *batch)
{
  uint64_t *events = batch->counts->of[ANNOT_COUNT_EVENTS].at;
  bool has_some = events[ANNOT_NOTE_FIRST] || events[ANNOT_NOTE_VALUE];
  events[ANNOT_NOTE_FIRST] = events[ANNOT_NOTE_VALUE] = 0;
  return has_some;
}

bool
annot_read_notes (const struct annot_batch *batch)
{
  bool tracks_data = batch->options->tracks_data;
  if (!has_values (batch) && !tracks_data && !batch->code->has_trees)
    return true;
  if (tracks_data && !annot_reserve_shares (batch))
    return false;

  const struct annot_access *accesses = batch->code->accesses.at;
  size_t end = batch->data_events, shared_out = 0;
  bool ok = true;
  for (size_t i = 0; i < end; i++)
    {
      struct annot_data_event note = batch->data[i];
      if (i + EVENTS_AHEAD < end
          && batch->data[i + EVENTS_AHEAD].access == ANNOT_NOTE_BLOCK)
        annot_owners_prefetch (&batch->last_level->objects.owners,
                               batch->data[i + EVENTS_AHEAD].address);
      if (!accesses[note.access].is_note)
        continue;
      if (note.access < ANNOT_NOTE_BLOCK)
        batch->core->noted[note.access] = note.address;
      else if (note.access == ANNOT_NOTE_BLOCK)
        ok &= take_block (batch, note, &shared_out);
      else if (note.access == ANNOT_NOTE_VALUE)
        ok &= take_value (batch, (union annot_value_note){ note.address });
      else
        ok &= take_tag (batch, note);
    }
  if (tracks_data)
    annot_share_out (batch, shared_out, SIZE_MAX);
  return ok;
}
