/* SPDX-License-Identifier: MIT */
/* What a dynamic program calls in place of its allocators, under data=yes.
   C++'s new, Fortran's allocate and the C library's own strdup come to these.
 */

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "dynamic/wrappers.h"
#include "process/thread.h"
#include "recording/hooks/hooks.h"

/* Record that the caller has been given the BYTES at ADDRESS, unless that is
   null.  Return ADDRESS, and keep errno.  */
static void *
allocated (void *address, size_t bytes)
{
  if (address && annot_thread_has_area ())
    annot_note_malloc ((uintptr_t)address, bytes);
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
