/* SPDX-License-Identifier: MIT */
/* Under data=yes: what a thread knows of the calls that allocate for it.

   A block is named after the innermost call in progress that is the user's own:
   not in a wrapper of malloc, nor in a system header.  That cannot wait for the
   simulation, since another thread may use the block first.  So the thread
   reads its own frame events.  */
#ifndef ANNOT_RECORDING_HEAP_H
#define ANNOT_RECORDING_HEAP_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* The call that a run ends in.  All zeros is none.  */
struct annot_run_call
{
  uint32_t instruction : 31; /* Its id.  */
  uint32_t is_own : 1;
};

/* Later runs have no such record.  */
#define ANNOT_MAX_CALLING_RUNS (UINT32_C (1) << 26)

struct annot_block_note
{
  uint64_t address, bytes;
  uint32_t owner;
  bool is_padded;  /* By malloc, so that it has its last 16 bytes to itself.  */
  bool is_counted; /* It is not just an allocator's own supply.  */
  bool is_painted; /* On the map of owners.  */
};

/* The words of the notes FIRST and BLOCK, which carry one of those.  */
union annot_block_words
{
  uint64_t words[2];
  struct
  {
    uint64_t owner : 32, low_bytes : 32;
    uint64_t address : 48, high_bytes : 13;
    uint64_t is_padded : 1, is_counted : 1, is_painted : 1;
  } is;
};

enum
{
  ANNOT_OWN_CALLS = 32,
  ANNOT_NESTED_ALLOCATORS = 8
};

/* What all threads share.  */
struct annot_heap_rules
{
  const struct annot_run_call *calls; /* By run.  It never moves.  */
  const atomic_bool *has_had_threads;
  const bool *announces_all; /* No code runs in a light copy.  */
};

struct annot_heap_watch
{
  struct annot_heap_rules rules;

  /* The innermost own calls in progress, as of the frame event at SEEN.  They
     are a ring, which ends before the index N_OWN.  */
  uint32_t seen, n_own, first_own;
  struct annot_own_frame
  {
    uint32_t sp, instruction;
  } own[ANNOT_OWN_CALLS];

  /* The calls of allocators that have yet to return, outermost first.  The
     area's AWAITED is their number.  */
  struct annot_awaited_block
  {
    uintptr_t sp; /* On entry to the allocator.  */
    uint64_t bytes;
    uint32_t owner;
  } awaited[ANNOT_NESTED_ALLOCATORS];
};

#endif
