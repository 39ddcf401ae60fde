/* SPDX-License-Identifier: MIT */
/* Why accesses miss D1, and whether the lines that they bring in are used.

   A miss is compulsory if the thread has never touched the line; a capacity
   miss if a fully associative cache of the same size misses too; and otherwise
   a conflict.  It counts as reused if the line is hit before it is evicted.  */

#include "simulating/batch.h"

/* Take REQUEST, which MISSED D1 or not, through the stack.  Put in *RANK how
   many of its sizes miss.  A line's label is the id whose miss brought it in,
   until it is hit.  */
static bool
follow (const struct annot_batch *batch, struct annot_request request,
        bool missed, unsigned *rank)
{
  unsigned shift = batch->core->dcache.line_shift;
  uint64_t last = (request.address + request.bytes - 1) >> shift;
  *rank = 0;
  for (uint64_t line = request.address >> shift; line <= last; line++)
    {
      unsigned misses;
      struct annot_lru_line *node
          = annot_lru_touch (&batch->core->stack, line, &misses);
      if (!node)
        return false;
      *rank = misses > *rank ? misses : *rank;
      if (!missed && node->label)
        batch->counts->of[ANNOT_COUNT_REUSED].at[node->label]++;
      node->label = missed && line == last ? request.id : 0;
    }
  return true;
}

bool
annot_classify_misses (const struct annot_batch *batch)
{
  struct annot_core *core = batch->core;
  const struct annot_lru_stack *stack = &core->stack;
  unsigned own_size = 0;
  while (stack->capacities[own_size]
         < (uint64_t)core->dcache.sets * core->dcache.ways)
    own_size++;

  /* A reuse counts for an access that may be from any earlier batch.  */
  batch->counts->used_accesses.is_total = true;

  size_t kept = 0;
  for (size_t i = 0; i < core->data.count; i++)
    {
      struct annot_request request = core->data.at[i];
      bool missed
          = annot_cache_access (&core->dcache, request.address, request.bytes);
      unsigned rank;
      if (!follow (batch, request, missed, &rank))
        return false;
      batch->counts->by_rank[rank]++;
      if (!missed)
        continue;
      enum annot_counter cause = rank > stack->n_sizes ? ANNOT_COUNT_COMPULSORY
                                 : rank > own_size     ? ANNOT_COUNT_CAPACITY
                                                       : ANNOT_COUNT_CONFLICT;
      batch->counts->of[cause].at[request.id]++;
      core->data.at[kept++] = request;
    }
  core->data.count = kept;
  return true;
}
