/* SPDX-License-Identifier: MIT */
/* What a dynamic program calls in place of its allocators, under data=yes.
   C++'s new, Fortran's allocate and the C library's own strdup come to these.
 */

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "data/objects.h"
#include "dynamic/wrappers.h"

static void *
wrap_malloc (size_t bytes)
{
  return annot_allocated (malloc (bytes), bytes);
}

static void *
wrap_calloc (size_t count, size_t size)
{
  return annot_allocated (calloc (count, size), count * size);
}

static void *
wrap_realloc (void *old, size_t bytes)
{
  return annot_allocated (realloc (old, bytes), bytes);
}

static void *
wrap_aligned_alloc (size_t alignment, size_t bytes)
{
  return annot_allocated (aligned_alloc (alignment, bytes), bytes);
}

static void *
wrap_memalign (size_t alignment, size_t bytes)
{
  return annot_allocated (memalign (alignment, bytes), bytes);
}

static int
wrap_posix_memalign (void **block, size_t alignment, size_t bytes)
{
  int error = posix_memalign (block, alignment, bytes);
  if (!error)
    annot_allocated (*block, bytes);
  return error;
}

static void *
wrap_valloc (size_t bytes)
{
  return annot_allocated (valloc (bytes), bytes);
}

static void *
wrap_mmap (void *address, size_t bytes, int protection, int flags, int file,
           off_t offset)
{
  return annot_allocated (
      mmap (address, bytes, protection, flags, file, offset), bytes);
}

/* The last argument is there only with some flags, but comes in a register.  */
static void *
wrap_mremap (void *old, size_t old_bytes, size_t bytes, int flags,
             void *address)
{
  return annot_allocated (mremap (old, old_bytes, bytes, flags, address),
                          bytes);
}

#define WRAP(function, wrapper)                                                \
  {                                                                            \
#function, (annot_any_function *)(function),                               \
        (annot_any_function *)(wrapper)                                        \
  }

const struct annot_wrapping annot_allocator_wrappings[]
    = { WRAP (malloc, wrap_malloc),
        WRAP (calloc, wrap_calloc),
        WRAP (realloc, wrap_realloc),
        WRAP (aligned_alloc, wrap_aligned_alloc),
        WRAP (memalign, wrap_memalign),
        WRAP (posix_memalign, wrap_posix_memalign),
        WRAP (valloc, wrap_valloc),
        WRAP (mmap, wrap_mmap),
        WRAP (mmap64, wrap_mmap),
        WRAP (mremap, wrap_mremap),
        { 0 } };
