/* SPDX-License-Identifier: MIT */
/* Choosing a hook, and recording what it finds.  append.inc, in the processor's
   folder, records the accesses of probes in the same way.  */

#include "recording/hooks/hooks.h"

static inline void
append (struct annot_area *area, uint64_t address, uint32_t access,
        unsigned flags)
{
  uint32_t cursor = area->cursors.data;
  area->data[annot_data_index (cursor)]
      = (struct annot_data_event){ address, access,
                                   2 * area->cursors.control + flags };
  atomic_signal_fence (memory_order_release);
  cursor += ANNOT_DATA_EVENT_BYTES;
  area->cursors.data = cursor;
  if (cursor & ANNOT_DATA_FULL)
    annot_drain_entry ();
}

static inline void
make_newest (struct annot_area *area, uint64_t line)
{
  uint32_t *newest = &area->newest[line & area->set_mask];
  area->filter[*newest] = ANNOT_NO_FILTER_LINE;
  *newest = line % ANNOT_FILTER_ENTRIES;
  area->filter[*newest] = line | area->filter_off;
}

void
annot_record (uint64_t address, uint32_t access, uint64_t bytes, bool always)
{
  struct annot_area *area = annot_own_area ();
  uint64_t first = address >> ANNOT_FILTER_LINE_SHIFT;
  uint64_t last = (address + bytes - 1) >> ANNOT_FILTER_LINE_SHIFT;
  unsigned flags = ANNOT_FIRST_LINE | (always ? ANNOT_KEEP_EVENT : 0);
  make_newest (area, first);
  if (last != first)
    {
      make_newest (area, last);
      flags |= ANNOT_SECOND_LINE;
    }
  append (area, address, access, flags);
}

void
annot_note (uint32_t id, uint64_t word)
{
  append (annot_own_area (), word, id, ANNOT_KEEP_EVENT);
}

void
annot_note_value (union annot_value_note about, uint64_t value)
{
  struct annot_area *area = annot_own_area ();
  about.is.value = value;
  if (!value || about.is.value != value)
    {
      about.is.value = 0;
      append (area, value, ANNOT_NOTE_FIRST, ANNOT_KEEP_EVENT);
    }
  append (area, about.word, ANNOT_NOTE_VALUE, ANNOT_KEEP_EVENT);
}

/* The operand of a division that is in the low bytes of WORD.  */
static inline uint64_t
widen (union annot_hook_request request, uint64_t word)
{
  unsigned spare_bits = 64 - 8 * request.is.element_bytes;
  word <<= spare_bits;
  return request.is.variant ? (uint64_t)((int64_t)word >> spare_bits)
                            : word >> spare_bits;
}

static void
record_division (const struct annot_hook_arguments *arguments)
{
  uint64_t divisor = widen (arguments->request, arguments->indexes.wide[0]);
  uint64_t dividend = widen (arguments->request, arguments->indexes.wide[1]);
  union annot_value_note about = { 0 };
  about.is.id = arguments->access + arguments->operand;
  about.is.has_quotient_0 = dividend < divisor;
  about.is.has_quotient_1
      = (dividend >= divisor) & (dividend - divisor < divisor);
  annot_note_value (about, divisor);
}

static void
record_tag (const struct annot_hook_arguments *arguments)
{
  annot_note (ANNOT_NOTE_FIRST, arguments->operand);
  annot_note (ANNOT_NOTE_SECOND, arguments->indexes.wide[0]);
  annot_note (arguments->access, arguments->indexes.wide[1]);
}

void
annot_hook (const struct annot_hook_frame *frame)
{
  if (frame->arguments.request.is.hook == ANNOT_HOOK_ALLOCATOR)
    return annot_hook_allocator (frame);
  if (frame->arguments.request.is.hook == ANNOT_HOOK_RETURN)
    return annot_hook_return (frame);

  /* The id is zero unless the module is being profiled.  */
  if (!frame->arguments.access)
    return;

  switch (frame->arguments.request.is.hook)
    {
    case ANNOT_HOOK_LIBRARY:
      return annot_hook_library (frame);
    case ANNOT_HOOK_REPEAT:
      return annot_hook_repeat (frame);
    case ANNOT_HOOK_TREE:
      return record_tag (&frame->arguments);
    case ANNOT_HOOK_DIVIDE:
      return record_division (&frame->arguments);
    default:
      return annot_hook_lanes (&frame->arguments);
    }
}
