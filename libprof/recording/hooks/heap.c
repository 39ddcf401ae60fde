/* SPDX-License-Identifier: MIT */
/* Noting new blocks of the heap, and who asked for them.

   Misses are simulated later, perhaps after their block has been freed and its
   address used again.  So a new block goes into the data stream as a note, and
   the map of owners changes when the simulation reaches the note.  That will
   not do once there are threads, and the map then changes at once.

   The C library's allocators are intercepted.  Any other has a hook at its call
   or its entry, which leaves the size for the probe that the call returns to.
   What it allocates meanwhile is its own supply, unless that is just the block
   that it was asked for.  */

#include "recording/hooks/hooks.h"

#include <sys/param.h>

static struct annot_run_call
call_of (const struct annot_heap_watch *watch, uint32_t run)
{
  return watch->rules.calls[run < ANNOT_MAX_CALLING_RUNS ? run : 0];
}

/* Going backwards, an entry is to a frame that is still there if the stack has
   not been higher since.  */
void
annot_find_own_calls (struct annot_area *area)
{
  struct annot_heap_watch *watch = &area->heap;
  uint32_t cursor = area->cursors.frame;
  const struct annot_frame_event *event
      = &area->frames[annot_frame_index (cursor)];
  size_t count = cursor - watch->seen, found = 0;
  watch->seen = cursor;
  if (!count || count > cursor % ANNOT_FRAME_EVENTS)
    return;

  struct annot_own_frame own[ANNOT_OWN_CALLS];
  uint32_t highest = event[-1].sp;
  while (count--)
    {
      if (__builtin_expect ((int32_t)((--event)->sp - highest) < 0, 1))
        continue;
      highest = event->sp;
      if (!(event->cursor_and_flag & ANNOT_ENTERS) || found == ANNOT_OWN_CALLS)
        continue;
      struct annot_run_call call
          = call_of (watch, annot_run_before (area, event->cursor_and_flag
                                                        - ANNOT_ENTERS));
      if (call.is_own)
        own[found++] = (struct annot_own_frame){ highest, call.instruction };
    }

  while (watch->n_own != watch->first_own
         && (int32_t)(watch->own[(watch->n_own - 1) % ANNOT_OWN_CALLS].sp
                      - highest)
                < 0)
    watch->n_own--;
  while (found--)
    watch->own[watch->n_own++ % ANNOT_OWN_CALLS] = own[found];
  if (watch->n_own - watch->first_own > ANNOT_OWN_CALLS)
    watch->first_own = watch->n_own - ANNOT_OWN_CALLS;
}

/* The call that a block is named after if it is allocated now.  */
static uint32_t
owner_now (struct annot_area *area)
{
  struct annot_heap_watch *watch = &area->heap;
  if (!*watch->rules.announces_all)
    return call_of (watch, area->caller).instruction;
  struct annot_run_call call
      = call_of (watch, annot_run_before (area, area->cursors.control));
  if (call.is_own || area->awaited)
    return call.instruction;
  annot_find_own_calls (area);
  return watch->n_own != watch->first_own
             ? watch->own[(watch->n_own - 1) % ANNOT_OWN_CALLS].instruction
             : call.instruction;
}

/* Forget the allocators that are no longer on the stack at SP.  */
static void
stop_awaiting (struct annot_area *area, uintptr_t sp)
{
  while (area->awaited && area->heap.awaited[area->awaited - 1].sp < sp)
    area->awaited--;
}

/* BLOCK may be the very one that some allocators are to return.  */
static void
note_block (struct annot_area *area, struct annot_block_note block)
{
  struct annot_heap_watch *watch = &area->heap;
  while (area->awaited
         && watch->awaited[area->awaited - 1].bytes == block.bytes)
    block.owner = watch->awaited[--area->awaited].owner;
  block.is_counted = !area->awaited;
  block.is_painted = *watch->rules.has_had_threads;
  if (block.is_painted)
    annot_paint_entry (&block);

  union annot_block_words words
      = { .is = { block.owner, block.bytes, block.address, block.bytes >> 32,
                  block.is_padded, block.is_counted, block.is_painted } };
  annot_note (ANNOT_NOTE_FIRST, words.words[0]);
  annot_note (ANNOT_NOTE_BLOCK, words.words[1]);
}

void
annot_note_malloc (uintptr_t address, uint64_t bytes)
{
  struct annot_area *area = annot_own_area ();
  stop_awaiting (area, (uintptr_t)__builtin_frame_address (0));
  if (area->tracks_heap)
    note_block (area,
                (struct annot_block_note){ address, bytes, owner_now (area),
                                           .is_padded = true });
}

static uint64_t
argument (const struct annot_hook_frame *frame, unsigned number, bool is_narrow)
{
  uint64_t value = frame->call_arguments[number];
  return is_narrow ? (uint32_t)value : value;
}

/* The stack pointer of the code that the probe stands in.  */
static uintptr_t
program_sp (const struct annot_hook_frame *frame)
{
  return (uintptr_t)&frame->arguments + ANNOT_HOOK_FRAME;
}

void
annot_hook_allocator (const struct annot_hook_frame *frame)
{
  struct annot_area *area = annot_own_area ();
  union annot_hook_request request = frame->arguments.request;
  uintptr_t sp = program_sp (frame)
                 - (request.allocator.precedes_call ? ANNOT_CALL_BYTES : 0);
  uint64_t bytes = argument (frame, request.allocator.size,
                             request.allocator.size_is_narrow);
  if (request.allocator.has_count)
    bytes *= argument (frame, request.allocator.count,
                       request.allocator.count_is_narrow);

  stop_awaiting (area, sp);
  struct annot_awaited_block block = { sp, bytes, owner_now (area) };
  if (area->awaited < ANNOT_NESTED_ALLOCATORS)
    area->heap.awaited[area->awaited++] = block;
}

/* One return may end several allocators, which have jumped to each other. After
   a longjmp out of one, the result is a small number.  */
void
annot_hook_return (const struct annot_hook_frame *frame)
{
  struct annot_area *area = annot_own_area ();
  uintptr_t sp = program_sp (frame) - frame->arguments.operand;
  stop_awaiting (area, sp);
  const struct annot_awaited_block *outermost = NULL;
  while (area->awaited && area->heap.awaited[area->awaited - 1].sp == sp)
    outermost = &area->heap.awaited[--area->awaited];
  if (outermost && frame->result >= EXEC_PAGESIZE)
    note_block (area, (struct annot_block_note){ .address = frame->result,
                                                 .bytes = outermost->bytes,
                                                 .owner = outermost->owner });
}
