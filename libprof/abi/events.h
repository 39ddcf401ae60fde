/* SPDX-License-Identifier: MIT */
/* What probes do at run time.  This and tables.h are the contract between the
   plugin and libprof.  The assembler reads this file too.

   Each thread has an area of memory, which a register points to (%gs on
   x86-64).  A probe thus needs no symbol and no lock, and is the same in a
   program and in a library.  ANNOT_AT_X is the offset of X in the area.  Probes
   write three streams of events there.

   The control stream has the id of each run (see tables.h) as the run starts.
   It gives all execution counts, and drives the instruction cache and the
   branch predictors.

   The data stream has the accesses that may change the data cache.  Touching
   the newest line of a set again changes nothing.  So the area has a filter,
   which lists such lines, and a probe records only accesses to other lines.

   The frame stream has the stack pointer wherever control enters a function, or
   comes back to one after a call or an exception.  It gives the calling
   contexts.  Each of its events belongs to a run, and is appended just before
   that, so it is never fuller than the control stream.  */
#ifndef ANNOT_ABI_EVENTS_H
#define ANNOT_ABI_EVENTS_H

/* Raise this whenever a probe or a table changes its layout or meaning.  */
#define ANNOT_ABI_VERSION 7

/* A stream's cursor is the 32-bit offset in the area of its next event.  */
#define ANNOT_AT_CONTROL_CURSOR 0
#define ANNOT_AT_DATA_CURSOR 4

/* This one is divided by FRAME_EVENT_BYTES.  Probes step only its low 16 bits,
   so that it cannot leave its buffer.  */
#define ANNOT_AT_FRAME_CURSOR 8

/* The addresses of routines that probes call.  DRAIN simulates and empties the
   streams.  HOOK takes a struct annot_hook_arguments.  The routines that append
   an event are each module's own: see x86_64/append.inc.

   The caller moves the stack pointer past the red zone and pushes any
   arguments.  The routine pops all of that, and preserves every register.  All
   but HOOK are called from a stub, where a jump back follows the call.  */
#define ANNOT_AT_DRAIN 16
#define ANNOT_AT_HOOK 24

/* What a hook's probe takes of the stack: the red zone, which it steps over,
   and a struct annot_hook_arguments.  */
#define ANNOT_RED_ZONE_BYTES 128
#define ANNOT_HOOK_FRAME (ANNOT_RED_ZONE_BYTES + 152)

/* The C function that carries out the commands of <annot.h>.  */
#define ANNOT_AT_COMMAND 32

/* SELF is the area's own address.  FILTER_OFF is all ones if the filter is off;
   it is ORed into each line that enters the filter, so that none matches.
   SET_MASK is the number of D1's sets less one, but no more than 255.  NEWEST
   has, for each set, the index of the filter's entry for its newest line.  */
#define ANNOT_AT_SELF 40
#define ANNOT_AT_FILTER_OFF 48
#define ANNOT_AT_SET_MASK 56
#define ANNOT_AT_NEWEST (ANNOT_AT_FILTER + 8 * ANNOT_FILTER_ENTRIES)

/* A byte that is set if the machine takes notice of a program's prefetches.  */
#define ANNOT_AT_HEEDS_PREFETCHES 60

/* A function that can sample has two copies of its code: a probed one, and a
   light one without probes.  On entry and in each loop, the light copy
   decrements LIGHT_TICKS, and jumps to the probed copy if that goes negative.
   The probed copy does the same with PROBED_TICKS, but first calls TURN, which
   starts the next stage of sampling.  TURN is called like DRAIN.  */
#define ANNOT_AT_LIGHT_TICKS 64
#define ANNOT_AT_PROBED_TICKS 72
#define ANNOT_AT_TURN 80

/* The light copy announces no runs, yet a heap block is named after the call
   that led to it.  So before a call that may reach an allocator, both copies
   store here the id of a run that ends in that call.  */
#define ANNOT_AT_CALLER 88

/* Two bytes.  Probes call the hook for an allocator only if the first is set,
   and the one for a return only while the second is.  A probe at a landing pad
   clears that.  */
#define ANNOT_AT_TRACKS_HEAP 92
#define ANNOT_AT_AWAITED 93

/* The filter is indexed by the low byte of a line's number.  */
#define ANNOT_AT_FILTER 128
#define ANNOT_FILTER_ENTRIES 256
#define ANNOT_NO_FILTER_LINE -1
#define ANNOT_FILTER_LINE_SHIFT 6
#define ANNOT_FILTER_LINE_BYTES (1 << ANNOT_FILTER_LINE_SHIFT)

/* Flags of a data event.  An access touches one or two cache lines, each with a
   flag here.  The D1 stage clears the flag of a line that hits, and drops an
   event that has no flag left.  KEEP_EVENT is never cleared.  */
#define ANNOT_FIRST_LINE 1
#define ANNOT_SECOND_LINE 2
#define ANNOT_KEEP_EVENT 4
#define ANNOT_EVENT_FLAGS 7

/* Each stream has several buffers, so that the program can fill one while the
   others are simulated.  A buffer counts as full at half its size, where its
   cursor gains the bit FULL.  The other half is slack, since probes test for a
   full control buffer only now and then: at least once in CONTROL_SLACK events.

   A drain costs two system calls, which at these sizes take about 2% of the
   time between drains.  */
#define ANNOT_BUFFERS 8
#define ANNOT_CONTROL_EVENTS 32768
#define ANNOT_CONTROL_SLACK 16384
#define ANNOT_CONTROL_EVENT_BYTES 4
#define ANNOT_CONTROL_FULL (ANNOT_CONTROL_EVENTS * ANNOT_CONTROL_EVENT_BYTES)
#define ANNOT_DATA_EVENTS 16384
#define ANNOT_DATA_EVENT_BYTES 16
#define ANNOT_DATA_FULL (ANNOT_DATA_EVENTS * ANNOT_DATA_EVENT_BYTES)

#define ANNOT_FRAME_EVENTS 65536
#define ANNOT_FRAME_EVENT_BYTES 8

#define ANNOT_AT_CONTROL (2 * ANNOT_DATA_FULL)
#define ANNOT_AT_DATA                                                          \
  (ANNOT_AT_CONTROL + ANNOT_BUFFERS * 2 * ANNOT_CONTROL_FULL)
/* An indirect branch leaves its target here, at the index of its event.  */
#define ANNOT_AT_TARGETS (ANNOT_AT_DATA + ANNOT_BUFFERS * 2 * ANNOT_DATA_FULL)
#define ANNOT_AT_FRAMES                                                        \
  (ANNOT_AT_TARGETS + ANNOT_BUFFERS * 4 * ANNOT_CONTROL_FULL)
#define ANNOT_AREA_BYTES                                                       \
  (ANNOT_AT_FRAMES                                                             \
   + ANNOT_BUFFERS * ANNOT_FRAME_EVENTS * ANNOT_FRAME_EVENT_BYTES)

#define ANNOT_FIRST_FRAME (ANNOT_AT_FRAMES / ANNOT_FRAME_EVENT_BYTES)

/* The flag of a frame event that enters a function.  */
#define ANNOT_ENTERS 1

/* A thread for which there was no memory gets the dummy area, whose events
   nobody reads.  Its streams start at these cursors, close to FULL, so that
   probes touch few of its pages.  */
#define ANNOT_DUMMY_CONTROL (ANNOT_CONTROL_FULL - 0x8000)
#define ANNOT_DUMMY_DATA (ANNOT_DATA_FULL - 0x8000)
#define ANNOT_DUMMY_FRAME                                                      \
  ((ANNOT_AT_TARGETS - 2 * ANNOT_AT_CONTROL) / ANNOT_FRAME_EVENT_BYTES)

#define ANNOT_RETURN_HOOK 7

#ifndef __ASSEMBLER__

#include <stdint.h>

/* A hook is C code in libprof that a probe calls when one address is not enough
   to describe what happens.  */
enum annot_hook
{
  ANNOT_HOOK_NONE,
  ANNOT_HOOK_LIBRARY,   /* Before a call of a function in library.def.  */
  ANNOT_HOOK_REPEAT,    /* Before a repeated string instruction.  */
  ANNOT_HOOK_LANES,     /* Before a gather, a scatter or a masked access.  */
  ANNOT_HOOK_TREE,      /* For a node tag of trees.h.  */
  ANNOT_HOOK_DIVIDE,    /* Before an integer division.  */
  ANNOT_HOOK_ALLOCATOR, /* At the call or the entry of one.  */
  ANNOT_HOOK_RETURN = ANNOT_RETURN_HOOK
};

enum annot_repeat
{
  ANNOT_REPEAT_MOVE,    /* A read, then a write.  */
  ANNOT_REPEAT_STORE,   /* A write.  */
  ANNOT_REPEAT_COMPARE, /* Two reads, until they differ.  */
  ANNOT_REPEAT_SCAN     /* A read, until it finds a value.  */
};

enum annot_mask
{
  ANNOT_MASK_BITS,  /* One bit a lane.  */
  ANNOT_MASK_SIGNS, /* The top bit of each lane of a vector.  */
  ANNOT_MASK_PACKED /* One bit a lane, the active lanes lying together.  */
};

/* What a hook must know about its instruction, as one immediate operand.  */
union annot_hook_request
{
  uint32_t bits;
  struct
  {
    unsigned hook : 3;    /* enum annot_hook.  */
    unsigned variant : 8; /* The function, the repeat or the mask; or for a
                             division, whether it is signed.  */
    unsigned element_bytes : 5;
    unsigned lanes : 7;
    unsigned index_bytes : 4; /* Zero if the lanes are adjacent.  */
    unsigned scale : 4;
  } is;

  /* The size of a block is one argument, or that times another.  Those are
     numbered by their registers.  A narrow one has only 32 bits.  */
  struct
  {
    unsigned hook : 3;
    unsigned precedes_call : 1; /* Which has yet to push its return address.  */
    unsigned size : 3, size_is_narrow : 1;
    unsigned has_count : 1, count : 3, count_is_narrow : 1;
  } allocator;
};

#define ANNOT_VECTOR_BYTES 64

/* The top of the stack at a call of HOOK.  */
struct annot_hook_arguments
{
  union annot_hook_request request;
  uint32_t unused1;
  /* The id of the instruction's first access; for DIVIDE, the function's.  */
  uint32_t access;
  uint32_t unused2;
  /* For REPEAT, the id of the run that repeats, in the low half.  For LANES,
     the base address.  For TREE, the tag's first word.  For DIVIDE, how far
     the instruction's own id is past ACCESS.  For RETURN, how far below the
     stack pointer the return address was.  */
  uint64_t operand;
  /* For LANES, each lane's index.  For TREE, the tag's second word, and then
     its annot_tree_tag (trees.h).  For DIVIDE, the divisor and then the
     dividend, each in the low ELEMENT_BYTES of a word.  */
  union
  {
    int32_t narrow[ANNOT_VECTOR_BYTES / 4];
    int64_t wide[ANNOT_VECTOR_BYTES / 8];
  } indexes;
  uint8_t mask[ANNOT_VECTOR_BYTES];
};

#endif
#endif
