/* SPDX-License-Identifier: MIT */
/* Counting events by calling context.

   The frame events cut a batch into stretches, each of which has one context.
   Those are a few runs long, so a loop over each would end in a misprediction
   on the host.  Instead one loop sums the instructions up to every position,
   and a stretch takes the difference.  The sums then give way to the context at
   each position, by which the misses are counted.  */

#include "simulating/batch.h"

enum
{
  /* Contexts are stored so many positions at a time, which may go past the end
     of the stretch.  So the sums start that much further on.  */
  FILL = 8,
  POSITIONS = 2 * ANNOT_CONTROL_EVENTS + 2 * FILL
};

typedef uint32_t half_fill __attribute__ ((
    vector_size (FILL / 2 * sizeof (uint32_t)), aligned (4), may_alias));

/* Put at each position of SUMS the instructions of BATCH that precede it.  */
static void
add_up (const struct annot_batch *batch, uint32_t *sums)
{
  const uint32_t *events = batch->control;
  const uint32_t *instructions = batch->code->instructions.at;
  uint32_t sum = sums[batch->first] = 0;
#pragma GCC unroll 8
  for (size_t i = batch->first, end = batch->end; i < end; i++)
    sums[i + 1] = sum += instructions[events[i]];
}

/* Give CONTEXT the events from the index FIRST up to END.  */
static inline void
close_stretch (uint32_t *positions, struct annot_tree_context *contexts,
               uint32_t context, size_t first, size_t end, uint64_t weight)
{
  const uint32_t *sums = positions + FILL + 1;
  contexts[context].counts[ANNOT_IN_INSTRUCTIONS]
      += weight * (sums[end] - sums[first]);
  half_fill copies = context + (half_fill){ 0 };
  do
    {
      half_fill *place = (half_fill *)&positions[first + 1];
      place[0] = place[1] = copies;
    }
  while ((first += FILL) < end);
}

static __attribute__ ((noinline)) void
follow_slowly (const struct annot_batch *batch, struct annot_frame_event event,
               uint32_t last)
{
  struct annot_call_stack *stack = batch->call_stack;
  const struct annot_run_role *roles = batch->code->roles.at;
  uint32_t run = batch->control[annot_position_at (event.cursor_and_flag)];
  if (event.cursor_and_flag & ANNOT_ENTERS)
    annot_enter_function (stack, roles, last, run, event.sp);
  else
    annot_return_to (stack, &roles[run], event.sp);
}

static void
follow_frames (const struct annot_batch *batch, uint32_t *positions)
{
  struct annot_call_stack *stack = batch->call_stack;
  struct annot_call_frame *top = stack->top;
  struct annot_tree_context *contexts = stack->tree.contexts;
  const uint32_t *runs = batch->control;
  const size_t first = batch->first, end = batch->end;
  const uint64_t weight = batch->weight;

  size_t start = first;
  positions[first] = top->context;
  for (const struct annot_frame_event *event = batch->frames,
                                      *stop = event + batch->frame_events;
       event < stop; event++)
    {
      size_t at = annot_position_at (event->cursor_and_flag);
      if (at - start >= end - start)
        continue;
      close_stretch (positions, contexts, top->context, start, at, weight);
      start = at;

      uint32_t last
          = __builtin_expect (at > first, 1) ? runs[at - 1] : stack->last_run;
      struct annot_call_frame *next
          = event->cursor_and_flag & ANNOT_ENTERS
                ? annot_enter_quickly (stack, top, last, runs[at], event->sp)
                : annot_return_quickly (top, event->sp);
      if (__builtin_expect (!next, 0))
        {
          stack->top = top;
          follow_slowly (batch, *event, last);
          next = stack->top;
          contexts = stack->tree.contexts;
        }
      top = next;
    }
  close_stretch (positions, contexts, top->context, start, end, weight);
  stack->top = top;
}

/* Between its windows, a sampling build calls and returns unseen.  */
static void
find_first_function (const struct annot_batch *batch)
{
  if (!batch->frame_events
      || annot_position_at (batch->frames->cursor_and_flag) != batch->first)
    annot_find_function (
        batch->call_stack,
        batch->code->roles.at[batch->control[batch->first]].function);
}

static void
count_mispredicts (const struct annot_batch *batch)
{
  struct annot_tree_context *contexts = batch->call_stack->tree.contexts;
  const uint32_t *context_at = batch->core->positions.at;
  const uint16_t *positions = batch->misses->mispredicts.at;
  for (size_t i = 0, end = batch->misses->mispredicts.count; i < end; i++)
    contexts[context_at[positions[i]]].counts[ANNOT_IN_MISPREDICTS]
        += batch->weight;
}

bool
annot_follow_contexts (const struct annot_batch *batch)
{
  struct annot_call_stack *stack = batch->call_stack;
  if (!ANNOT_RESERVE (batch->core->positions, POSITIONS)
      || !annot_call_stack_reserve (stack, batch->frame_events + 1))
    return false;
  annot_bound_contexts (stack);

  uint32_t *positions = batch->core->positions.at;
  bool has_runs = batch->first < batch->end;
  if (has_runs)
    find_first_function (batch);
  add_up (batch, positions + FILL + 1);
  follow_frames (batch, positions);
  if (has_runs)
    stack->last_run = batch->control[batch->end - 1];
  count_mispredicts (batch);
  return !stack->tree.has_failed;
}

void
annot_count_in_contexts (const struct annot_batch *batch,
                         enum annot_context_counter counter,
                         const annot_requests *misses)
{
  struct annot_tree_context *contexts = batch->call_stack->tree.contexts;
  const uint32_t *context_at = batch->core->positions.at;
  const size_t n_contexts = batch->call_stack->tree.count;
  const uint64_t weight = batch->weight;
  for (const struct annot_request *miss = misses->at,
                                  *end = miss + misses->count;
       miss < end; miss++)
    {
      /* The prefetcher's requests have no position, and one that a stray cursor
         gave may lie outside the batch.  */
      uint32_t context = context_at[miss->position];
      context = miss->id && context < n_contexts ? context : ANNOT_ROOT_CONTEXT;
      contexts[context].counts[counter + miss->is_fetch] += weight;
    }
}
