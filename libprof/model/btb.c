/* SPDX-License-Identifier: MIT */
/* Three branch target buffers.  */

#include "model/btb.h"

enum
{
  STRONGLY_TAKEN = 3
};

/* Whether ENTRY is the one for the branch at ADDRESS.  */
static bool
serves (const struct annot_btb *btb, const struct annot_btb_entry *entry,
        uint32_t address)
{
  uint32_t shared
      = btb->design.model == ANNOT_PREDICTOR_BTC ? btb->design.block_bytes : 1;
  return entry->is_used && (entry->address ^ address) < shared;
}

static bool
expects_taken (const struct annot_btb *btb, const struct annot_btb_entry *entry,
               const struct annot_branch *branch)
{
  switch (btb->design.model)
    {
    case ANNOT_PREDICTOR_COUNTER:
      return entry->state >= 2;
    case ANNOT_PREDICTOR_STATIC:
      return branch->likely_taken;
    default:
      return entry->address == branch->address
             && entry->state == STRONGLY_TAKEN;
    }
}

static void
learn (const struct annot_btb *btb, struct annot_btb_entry *entry,
       const struct annot_branch *branch)
{
  bool is_counter = btb->design.model == ANNOT_PREDICTOR_COUNTER;
  if (branch->taken)
    {
      entry->state = is_counter && entry->state == 0 ? 1 : STRONGLY_TAKEN;
      entry->address = branch->address;
      entry->target = branch->target;
    }
  else if (entry->address == branch->address)
    entry->state = entry->state == STRONGLY_TAKEN ? 2 : 0;
}

bool
annot_btb_predict (const struct annot_btb *btb,
                   const struct annot_branch *branch)
{
  uint32_t ways = btb->design.buffer.ways;
  uint32_t sets = btb->design.buffer.entries / ways;
  uint32_t block = branch->address >> __builtin_ctz (btb->design.block_bytes);
  struct annot_btb_entry *set = btb->entries + block % sets * ways;

  uint32_t way = 0;
  while (way + 1 < ways && !serves (btb, &set[way], branch->address))
    way++;
  struct annot_btb_entry entry = set[way];
  bool predicted_taken = false;
  if (serves (btb, &entry, branch->address))
    predicted_taken = expects_taken (btb, &entry, branch);
  else if (branch->taken)
    entry
        = (struct annot_btb_entry){ .state = STRONGLY_TAKEN, .is_used = true };
  else
    return false;

  bool missed = predicted_taken != branch->taken
                || (branch->taken && entry.target != branch->target);
  learn (btb, &entry, branch);
  for (; way > 0; way--)
    set[way] = set[way - 1];
  set[0] = entry;
  return missed;
}
