/* SPDX-License-Identifier: MIT */
/* A run's length, and the call that it ends in.  */

#include "modules/runs.h"

static uint32_t
padding_after (const struct annot_block_entry *block,
               const struct annot_block_extent *extent)
{
  return annot_padding_after (block,
                              block->offset + (extent->end - extent->address));
}

uint32_t
annot_run_instructions (const struct annot_function *f,
                        const struct annot_block_extent *extents,
                        const struct annot_run_entry *run, bool counts_rounds)
{
  const struct annot_block_entry *blocks = f->blocks;
  uint32_t count = 0;
  if ((run->cause == ANNOT_RUN_RETURN || run->cause == ANNOT_RUN_NOT_TAKEN)
      && blocks[run->from].ending != ANNOT_ENDS_PLAINLY)
    {
      count += padding_after (&blocks[run->from], &extents[run->from]);
      if (blocks[run->from].ending == ANNOT_ENDS_IN_REPEAT && !counts_rounds)
        count += extents[run->from].instructions;
    }
  for (uint32_t b = run->first; b != ANNOT_NO_INDEX; b = blocks[b].next)
    {
      if (blocks[b].ending != ANNOT_ENDS_IN_REPEAT || counts_rounds)
        count += extents[b].instructions;
      if (blocks[b].ending == ANNOT_ENDS_PLAINLY)
        count += padding_after (&blocks[b], &extents[b]);
    }
  return count;
}

static uint32_t
block_with (const struct annot_function *f,
            const struct annot_block_extent *extents, uint32_t instruction)
{
  uint32_t low = 0;
  for (uint32_t high = f->entry->blocks; high - low > 1;)
    {
      uint32_t middle = (low + high) / 2;
      *(extents[middle].first_instruction <= instruction ? &low : &high)
          = middle;
    }
  return low;
}

/* The last block that is sure to execute after RUN is announced, or none.  */
static uint32_t
last_block (const struct annot_function *f,
            const struct annot_block_extent *extents,
            const struct annot_run_entry *run)
{
  uint32_t b = annot_is_predicate_run (run) ? block_with (f, extents, run->from)
               : run->cause == ANNOT_RUN_INDIRECT ? run->from
                                                  : run->first;
  while (b != ANNOT_NO_INDEX && f->blocks[b].next != ANNOT_NO_INDEX)
    b = f->blocks[b].next;
  return b;
}

/* Never 0.  */
static uint16_t
hash_name (const char *name)
{
  uint16_t hash = 0;
  while (*name)
    hash = hash * 31 + *name++;
  return hash ?: 1;
}

struct annot_run_role
annot_role_of (const struct annot_function *f,
               const struct annot_block_extent *extents,
               const struct annot_run_entry *run)
{
  struct annot_run_role role
      = { .function = f->first_run, .frame_bytes = f->entry->frame_bytes };
  if (run == f->runs)
    role.name = hash_name (annot_function_name (f));

  uint32_t b = last_block (f, extents, run);
  if (b == ANNOT_NO_INDEX || f->blocks[b].ending < ANNOT_ENDS_IN_CALL)
    return role;
  const struct annot_block_entry *block = &f->blocks[b];
  role.call = f->first_instruction + extents[b].first_instruction
              + block->instructions - 1;
  role.is_tail_call = block->flags & ANNOT_BLOCK_TAIL_CALL;
  if (role.is_tail_call && block->callee)
    role.callee = hash_name (annot_follow (&block->callee));
  return role;
}
