/* SPDX-License-Identifier: MIT */
/* A thread's area, which abi/events.h describes, as C sees it.

   Only its own thread writes the cursors and the streams.  Another may read
   them, to save the profile; an event is in place before its cursor moves.  */
#ifndef ANNOT_RECORDING_AREA_H
#define ANNOT_RECORDING_AREA_H

#include <stdbool.h>
#include <stddef.h>

#include "abi/events.h"
#include "recording/heap.h"

struct annot_data_event
{
  uint64_t address;
  uint32_t access;
  /* The event's control position says which control events came before it.
     This is twice the control cursor, plus the flags of abi/events.h.  */
  uint32_t position_and_flags;
};

/* A note is an event of the data stream that is not an access.  It carries one
   word in place of an address.  A node tag's note has an id from its module;
   these are the other ids.  FIRST and SECOND carry more words for the next
   note.  */
enum
{
  ANNOT_NOTE_FIRST = 1,
  ANNOT_NOTE_SECOND,
  ANNOT_NOTE_BLOCK, /* Of the heap; see heap.h.  */
  ANNOT_NOTE_VALUE, /* A union annot_value_note.  */
  ANNOT_FIXED_ACCESSES
};

union annot_value_note
{
  uint64_t word;
  struct
  {
    /* Of a division, or of the read of a call such as memcpy.  */
    uint64_t id : 32;
    uint64_t value : 30; /* Zero if the value is in FIRST instead.  */
    /* Of a division, with both operands taken as unsigned.  */
    uint64_t has_quotient_0 : 1, has_quotient_1 : 1;
  } is;
};

struct annot_frame_event
{
  /* The control cursor at which its run is announced, plus any ANNOT_ENTERS. */
  uint32_t cursor_and_flag;
  uint32_t sp; /* The low half.  */
};

struct annot_cursors
{
  uint32_t control, data, frame;
};

/* The cursors at the start of the Nth buffer of each stream.  */
static inline struct annot_cursors
annot_empty_buffers (unsigned n)
{
  return (struct annot_cursors){ ANNOT_AT_CONTROL + n * 2 * ANNOT_CONTROL_FULL,
                                 ANNOT_AT_DATA + n * 2 * ANNOT_DATA_FULL,
                                 ANNOT_FIRST_FRAME + n * ANNOT_FRAME_EVENTS };
}

/* The number of the control buffer that AT is in.  */
static inline unsigned
annot_buffer_at (struct annot_cursors at)
{
  return (at.control - ANNOT_AT_CONTROL) / (2 * ANNOT_CONTROL_FULL);
}

struct annot_area
{
  volatile struct annot_cursors cursors;
  void (*drain) (void);
  void (*hook) (void);
  void (*command) (void);
  struct annot_area *self;
  uint64_t filter_off;
  uint32_t set_mask;
  bool heeds_prefetches;
  int64_t light_ticks, probed_ticks;
  void (*turn) (void);
  uint32_t caller;
  bool tracks_heap;
  uint8_t awaited;
  uint32_t line_bytes; /* Of the data cache, for hooks.  */
  uint32_t last_drained_run;

  _Alignas(ANNOT_AT_FILTER) uint64_t filter[ANNOT_FILTER_ENTRIES];
  /* Bytes would do, but some processors are slow to store a byte.  */
  uint32_t newest[ANNOT_FILTER_ENTRIES];

  struct annot_heap_watch heap;

  char unused[ANNOT_AT_CONTROL - ANNOT_AT_NEWEST - 4 * ANNOT_FILTER_ENTRIES
              - sizeof (struct annot_heap_watch)];
  uint32_t control[ANNOT_BUFFERS * 2 * ANNOT_CONTROL_EVENTS];
  struct annot_data_event data[ANNOT_BUFFERS * 2 * ANNOT_DATA_EVENTS];
  uint64_t targets[ANNOT_BUFFERS * 2 * ANNOT_CONTROL_EVENTS];
  struct annot_frame_event frames[ANNOT_BUFFERS * ANNOT_FRAME_EVENTS];
};

#define ANNOT_CHECK_AT(field, offset)                                          \
  _Static_assert(offsetof (struct annot_area, field) == (offset), #field)
ANNOT_CHECK_AT (cursors.control, ANNOT_AT_CONTROL_CURSOR);
ANNOT_CHECK_AT (cursors.data, ANNOT_AT_DATA_CURSOR);
ANNOT_CHECK_AT (cursors.frame, ANNOT_AT_FRAME_CURSOR);
ANNOT_CHECK_AT (drain, ANNOT_AT_DRAIN);
ANNOT_CHECK_AT (hook, ANNOT_AT_HOOK);
ANNOT_CHECK_AT (command, ANNOT_AT_COMMAND);
ANNOT_CHECK_AT (self, ANNOT_AT_SELF);
ANNOT_CHECK_AT (filter_off, ANNOT_AT_FILTER_OFF);
ANNOT_CHECK_AT (newest, ANNOT_AT_NEWEST);
ANNOT_CHECK_AT (set_mask, ANNOT_AT_SET_MASK);
ANNOT_CHECK_AT (heeds_prefetches, ANNOT_AT_HEEDS_PREFETCHES);
ANNOT_CHECK_AT (light_ticks, ANNOT_AT_LIGHT_TICKS);
ANNOT_CHECK_AT (probed_ticks, ANNOT_AT_PROBED_TICKS);
ANNOT_CHECK_AT (turn, ANNOT_AT_TURN);
ANNOT_CHECK_AT (caller, ANNOT_AT_CALLER);
ANNOT_CHECK_AT (tracks_heap, ANNOT_AT_TRACKS_HEAP);
ANNOT_CHECK_AT (awaited, ANNOT_AT_AWAITED);
ANNOT_CHECK_AT (filter, ANNOT_AT_FILTER);
ANNOT_CHECK_AT (control, ANNOT_AT_CONTROL);
ANNOT_CHECK_AT (targets, ANNOT_AT_TARGETS);
ANNOT_CHECK_AT (data, ANNOT_AT_DATA);
ANNOT_CHECK_AT (frames, ANNOT_AT_FRAMES);
_Static_assert(ANNOT_FIRST_FRAME % ANNOT_FRAME_EVENTS == 0, "the frame cursor");
_Static_assert(ANNOT_RED_ZONE_BYTES + sizeof (struct annot_hook_arguments)
                   == ANNOT_HOOK_FRAME,
               "the hook's frame");

/* The index in CONTROL and TARGETS of the event at CURSOR.  */
static inline size_t
annot_control_index (uint32_t cursor)
{
  return (cursor - ANNOT_AT_CONTROL) / ANNOT_CONTROL_EVENT_BYTES;
}

/* The index in DATA of the event at CURSOR.  */
static inline size_t
annot_data_index (uint32_t cursor)
{
  return (cursor - ANNOT_AT_DATA) / ANNOT_DATA_EVENT_BYTES;
}

/* The index in FRAMES of the event at CURSOR.  */
static inline size_t
annot_frame_index (uint32_t cursor)
{
  return cursor - ANNOT_FIRST_FRAME;
}

/* The control position of CURSOR: how many events precede it in its buffer.  */
static inline size_t
annot_position_at (uint32_t cursor)
{
  return cursor % (2 * ANNOT_CONTROL_FULL) / ANNOT_CONTROL_EVENT_BYTES;
}

/* The flags of the cache lines that EVENT touches and that have not hit.  */
static inline unsigned
annot_lines_of (struct annot_data_event event)
{
  return event.position_and_flags & (ANNOT_FIRST_LINE | ANNOT_SECOND_LINE);
}

/* The control position at which EVENT was recorded.  */
static inline size_t
annot_position_of (struct annot_data_event event)
{
  return annot_position_at (event.position_and_flags / 2);
}

/* The id of the last run that AREA has announced before the control CURSOR.  */
static inline uint32_t
annot_run_before (const struct annot_area *area, uint32_t cursor)
{
  return annot_position_at (cursor)
             ? area->control[annot_control_index (cursor) - 1]
             : area->last_drained_run;
}

static inline void
annot_set_run_before (struct annot_area *area, uint32_t cursor, uint32_t run)
{
  if (annot_position_at (cursor))
    area->control[annot_control_index (cursor) - 1] = run;
  else
    area->last_drained_run = run;
}

/* AT, less any frame events whose runs AREA has yet to announce.  */
struct annot_cursors annot_whole_events (const struct annot_area *area,
                                         struct annot_cursors at);

/* Make AREA, which is zeroed, ready for probes.  */
void annot_area_start (struct annot_area *area);

/* Empty the filter of AREA and fit it to a data cache of SETS sets.  Zero turns
   the filter off.  */
void annot_area_set_filter (struct annot_area *area, uint32_t sets);

/* Give back the memory behind the Nth buffer of each stream of AREA.  */
void annot_area_discard_buffers (struct annot_area *area, unsigned n);

/* A new area for all threads that get no memory for their own, or null.  Nobody
   reads its events.  Its threads race for the cursors, but each that finds a
   stream full moves them back, so only a small part has to be mapped.  */
struct annot_area *annot_new_dummy_area (void);

#endif
