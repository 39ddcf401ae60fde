/* SPDX-License-Identifier: MIT */
/* What a dynamic program calls in place of its allocators, under data=yes.
   C++'s new, Fortran's allocate and the C library's own strdup come to these.

   Misses are simulated later, perhaps after their block has been freed and its
   address used again.  So a new block goes into the data stream as a note, and
   the map of owners changes when the simulation reaches the note.

   That will not do once there are threads, since another may use the block
   before this thread's batch is full.  The map then changes at once, and if the
   block is large, this thread's pending misses are simulated first.  */

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "dynamic/wrappers.h"
#include "process/thread.h"
#include "recording/hooks/hooks.h"

/* Simulating a batch early takes as long as some hundred misses.  */
enum
{
  LARGE_BYTES = 4096
};

static void
paint_at_once (uintptr_t address, union annot_block_note block, size_t bytes)
{
  struct annot_owners *owners = &annot_process.last_level.objects.owners;
  annot_owner old = annot_owner_at (owners, address + bytes / 2);
  if (bytes >= LARGE_BYTES && old && old != block.is.run)
    annot_drain_entry ();
  if (!annot_paint_block (owners, address, block))
    annot_process.ran_out_of_memory = true;
}

/* Record that the caller has been given the BYTES at ADDRESS, unless that is
   null.  Return ADDRESS, and keep errno.  */
static void *
allocated (void *address, size_t bytes)
{
  if (!address || !annot_thread_has_area ())
    return address;

  const struct annot_area *area = annot_own_area ();
  union annot_block_note block
      = { .is = { annot_process.has_code_without_twin ? annot_last_run (area)
                                                      : area->caller,
                  MIN (howmany (bytes, ANNOT_GRANULE_BYTES), UINT32_MAX) } };
  if (annot_process.has_had_threads)
    paint_at_once ((uintptr_t)address, block, bytes);
  else
    {
      annot_note (ANNOT_NOTE_FIRST, block.bits);
      annot_note (ANNOT_NOTE_BLOCK, (uintptr_t)address);
    }
  return address;
}

static void *
wrap_malloc (size_t bytes)
{
  return allocated (malloc (bytes), bytes);
}

static void *
wrap_calloc (size_t count, size_t size)
{
  return allocated (calloc (count, size), count * size);
}

static void *
wrap_realloc (void *old, size_t bytes)
{
  return allocated (realloc (old, bytes), bytes);
}

static void *
wrap_aligned_alloc (size_t alignment, size_t bytes)
{
  return allocated (aligned_alloc (alignment, bytes), bytes);
}

static void *
wrap_memalign (size_t alignment, size_t bytes)
{
  return allocated (memalign (alignment, bytes), bytes);
}

static int
wrap_posix_memalign (void **block, size_t alignment, size_t bytes)
{
  int error = posix_memalign (block, alignment, bytes);
  if (!error)
    allocated (*block, bytes);
  return error;
}

static void *
wrap_valloc (size_t bytes)
{
  return allocated (valloc (bytes), bytes);
}

static void *
mapped (void *address, size_t bytes)
{
  return address == MAP_FAILED ? address : allocated (address, bytes);
}

static void *
wrap_mmap (void *address, size_t bytes, int protection, int flags, int file,
           off_t offset)
{
  return mapped (mmap (address, bytes, protection, flags, file, offset), bytes);
}

/* The last argument is there only with some flags, but comes in a register.  */
static void *
wrap_mremap (void *old, size_t old_bytes, size_t bytes, int flags,
             void *address)
{
  return mapped (mremap (old, old_bytes, bytes, flags, address), bytes);
}

const struct annot_wrapping annot_allocator_wrappings[]
    = { ANNOT_WRAPPING (malloc, wrap_malloc),
        ANNOT_WRAPPING (calloc, wrap_calloc),
        ANNOT_WRAPPING (realloc, wrap_realloc),
        ANNOT_WRAPPING (aligned_alloc, wrap_aligned_alloc),
        ANNOT_WRAPPING (memalign, wrap_memalign),
        ANNOT_WRAPPING (posix_memalign, wrap_posix_memalign),
        ANNOT_WRAPPING (valloc, wrap_valloc),
        ANNOT_WRAPPING (mmap, wrap_mmap),
        ANNOT_WRAPPING (mmap64, wrap_mmap),
        ANNOT_WRAPPING (mremap, wrap_mremap),
        { 0 } };
