/* SPDX-License-Identifier: MIT */
/* Counting events by calling context.

   The frame events cut a batch into stretches, each of which has one context.
   Those are a few runs long, so a loop over each would end in a misprediction
   on the host.  Instead one loop sums the instructions up to every position,
   and a stretch takes the difference.  The sums then give way to the context at
   each position, by which the misses are counted.

   A program whose tree has had to be pruned goes on making contexts that will
   be pruned too, and that doubles the cost.  From then on only a part of each
   batch is counted, and stands for all of it.  */

#include "simulating/batch.h"

enum
{
  /* Contexts are stored so many positions at a time, which may go past the end
     of the stretch.  So the sums start that much further on.  */
  FILL = 8,
  POSITIONS = 2 * ANNOT_CONTROL_EVENTS + 2 * FILL,

  /* A load waits for an earlier store to the same place in another page.  So
     the positions start half a page out of step with the control stream.  */
  SKEW = 512,

  PART_BITS = 3,

  /* More than a batch leaves on the stack, unless it goes deep in recursion. */
  MAX_SURVIVORS = 256
};

typedef uint32_t half_fill __attribute__ ((
    vector_size (FILL / 2 * sizeof (uint32_t)), aligned (4), may_alias));

static uint32_t *
positions_of (const struct annot_batch *batch)
{
  return batch->core->positions.at + SKEW;
}

/* Put at each position of SUMS the instructions of BATCH that precede it.  */
static __attribute__ ((noinline)) void
add_up (const struct annot_batch *batch, uint32_t *sums)
{
  const uint32_t *instructions = batch->code->instructions.at;
  uint32_t sum = *(sums += batch->first) = 0;
#pragma GCC unroll 8
  for (const uint32_t *run = batch->control + batch->first,
                      *end = batch->control + batch->end;
       run < end; run++)
    *++sums = sum += instructions[*run];
}

static inline void
fill (uint32_t *place, uint32_t context)
{
  half_fill *halves = (half_fill *)place;
  halves[0] = halves[1] = context + (half_fill){ 0 };
}

/* Give CONTEXT the events from the index FIRST up to END.  */
static inline void
close_stretch (uint32_t *positions, struct annot_tree_context *contexts,
               uint32_t context, size_t first, size_t end, uint64_t weight)
{
  const uint32_t *sums = positions + FILL + 1;
  contexts[context].counts[ANNOT_IN_INSTRUCTIONS]
      += weight * (sums[end] - sums[first]);
  fill (positions + first + 1, context);
  if (__builtin_expect (end - first > FILL, 0))
    while ((first += FILL) < end)
      fill (positions + first + 1, context);
}

static size_t
index_of (const struct annot_frame_event *event)
{
  return annot_position_at (event->cursor_and_flag);
}

/* Follow EVENT, which has just ended a stretch, in any case.  */
static void
follow_slowly (const struct annot_batch *batch,
               const struct annot_frame_event *event)
{
  struct annot_call_stack *stack = batch->call_stack;
  const struct annot_run_role *roles = batch->code->roles.at;
  size_t at = index_of (event);
  uint32_t run = batch->control[at];
  if (event->cursor_and_flag & ANNOT_ENTERS)
    annot_enter_function (stack, roles,
                          at > batch->first ? batch->control[at - 1]
                                            : stack->last_run,
                          run, event->sp);
  else
    annot_return_to (stack, &roles[run], event->sp);
}

/* Follow the events from EVENT on as long as they are plain, and return the
   first that is not.  Each closes a stretch, of which the first began at START.
 */
static __attribute__ ((noinline)) const struct annot_frame_event *
follow_quickly (const struct annot_batch *batch,
                const struct annot_frame_event *event, size_t start)
{
  struct annot_call_stack *stack = batch->call_stack;
  struct annot_call_frame *top = stack->top;
  struct annot_tree_context *contexts = stack->tree.contexts;
  uint32_t *positions = positions_of (batch);
  const uint32_t *runs = batch->control;
  const uint64_t weight = batch->weight;
  const size_t end = batch->end;
  for (const struct annot_frame_event *stop
       = batch->frames + batch->frame_events;
       event < stop; event++)
    {
      uint32_t cursor_and_flag = event->cursor_and_flag, sp = event->sp;
      size_t at = annot_position_at (cursor_and_flag);
      if (at <= start || at >= end)
        break;
      close_stretch (positions, contexts, top->context, start, at, weight);
      start = at;
      struct annot_call_frame *next
          = cursor_and_flag & ANNOT_ENTERS
                ? annot_enter_quickly (stack, top, runs[at - 1], runs[at], sp)
                : annot_return_quickly (top, sp);
      if (!next)
        break;
      top = next;
    }
  stack->top = top;
  return event;
}

static void
follow_frames (const struct annot_batch *batch, uint32_t *positions)
{
  struct annot_call_stack *stack = batch->call_stack;
  const struct annot_frame_event *event = batch->frames,
                                 *stop = event + batch->frame_events;
  size_t start = batch->first;
  positions[start] = stack->top->context;
  while (event < stop)
    {
      const struct annot_frame_event *hard
          = follow_quickly (batch, event, start);
      if (hard > event)
        start = index_of (hard - 1);

      /* Only a stray cursor puts an event out of order.  */
      if (hard == stop || index_of (hard) < start
          || index_of (hard) >= batch->end)
        break;
      follow_slowly (batch, hard);
      start = index_of (hard);
      event = hard + 1;
    }
  close_stretch (positions, stack->tree.contexts, stack->top->context, start,
                 batch->end, batch->weight);
}

/* Between its windows, a sampling build calls and returns unseen.  */
static void
find_first_function (const struct annot_batch *batch)
{
  if (!batch->frame_events || index_of (batch->frames) != batch->first)
    annot_find_function (
        batch->call_stack,
        batch->code->roles.at[batch->control[batch->first]].function);
}

static void
count (const struct annot_batch *batch)
{
  uint32_t *positions = positions_of (batch);
  bool has_runs = batch->first < batch->end;
  if (has_runs)
    find_first_function (batch);
  add_up (batch, positions + FILL + 1);
  follow_frames (batch, positions);
  if (has_runs)
    batch->call_stack->last_run = batch->control[batch->end - 1];
  batch->core->first_counted = batch->first;
  batch->core->last_counted = batch->end;
  batch->core->counted_weight = batch->weight;
}

/* Bring the stack to the end of BATCH by only those events that still bear on
   it.  Going backwards, they are the ones that it has not been above since.  */
static void
pass_over (const struct annot_batch *batch)
{
  const struct annot_frame_event *survivors[MAX_SURVIVORS];
  const struct annot_frame_event *event = batch->frames + batch->frame_events;
  size_t found = 0;
  for (uint32_t highest = batch->frame_events ? event[-1].sp - 1 : 0;
       event-- > batch->frames && found < MAX_SURVIVORS;)
    {
      /* A tail call enters where its caller did, so an equal entry counts.  */
      uint32_t sp = event->sp + (event->cursor_and_flag & ANNOT_ENTERS);
      if (__builtin_expect ((int32_t)(sp - highest) > 0, 0))
        highest = (survivors[found++] = event)->sp;
    }

  /* Following them all does as well.  */
  if (found == MAX_SURVIVORS)
    for (event = batch->frames; event < batch->frames + batch->frame_events;
         event++)
      follow_slowly (batch, event);
  else
    while (found--)
      follow_slowly (batch, survivors[found]);
  if (batch->first < batch->end)
    batch->call_stack->last_run = batch->control[batch->end - 1];
}

/* Take the events before the index END off REST, and return them.  */
static struct annot_batch
split_off (struct annot_batch *rest, size_t end)
{
  struct annot_batch start = *rest;
  rest->first = start.end = end;
  annot_split_frames (rest, &start);
  return start;
}

/* Batches may start in step with the program, as at its signals.  Steps of the
   golden ratio spread the counted part evenly, whatever their period.  */
static void
sample (const struct annot_batch *batch)
{
  uint32_t turn = batch->call_stack->turn += UINT32_C (0x9e3779b9);
  size_t part = turn >> (32 - PART_BITS), length = batch->end - batch->first;
  struct annot_batch rest = *batch;
  struct annot_batch before
      = split_off (&rest, batch->first + (length * part >> PART_BITS));
  struct annot_batch counted
      = split_off (&rest, batch->first + (length * (part + 1) >> PART_BITS));
  counted.weight <<= PART_BITS;
  pass_over (&before);
  count (&counted);
  pass_over (&rest);

  /* The position between two parts is the earlier one's.  */
  batch->core->first_counted += part > 0;
}

/* What is needed to count events, in a form that can stay in registers.  */
struct counted_part
{
  struct annot_tree_context *contexts;
  const uint32_t *positions;
  size_t first, length;
  uint64_t weight;
};

static struct counted_part
counted_part_of (const struct annot_batch *batch)
{
  return (struct counted_part){ batch->call_stack->tree.contexts,
                                positions_of (batch),
                                batch->core->first_counted,
                                batch->core->last_counted + 1
                                    - batch->core->first_counted,
                                batch->core->counted_weight };
}

/* Count an event at POSITION, if that is in PART.  A stray cursor may give any
   position.  */
static inline void
count_at (const struct counted_part *part, size_t position, size_t counter)
{
  if (position - part->first < part->length)
    part->contexts[part->positions[position]].counts[counter] += part->weight;
}

bool
annot_follow_contexts (const struct annot_batch *batch)
{
  struct annot_call_stack *stack = batch->call_stack;
  if (!ANNOT_RESERVE (batch->core->positions, SKEW + POSITIONS)
      || !annot_call_stack_reserve (stack, batch->frame_events + 1))
    return false;
  annot_bound_contexts (stack);
  (stack->tree.count_after_bounding ? sample : count) (batch);

  const struct counted_part part = counted_part_of (batch);
  const annot_positions *mispredicts = &batch->misses->mispredicts;
  for (const uint16_t *position = mispredicts->at,
                      *end = position + mispredicts->count;
       position < end; position++)
    count_at (&part, *position, ANNOT_IN_MISPREDICTS);
  return !stack->tree.has_failed;
}

void
annot_count_in_contexts (const struct annot_batch *batch,
                         enum annot_context_counter counter,
                         const annot_requests *misses)
{
  const struct counted_part part = counted_part_of (batch);
  for (const struct annot_request *miss = misses->at,
                                  *end = miss + misses->count;
       miss < end; miss++)
    if (miss->id)
      count_at (&part, miss->position, counter + miss->is_fetch);
}
