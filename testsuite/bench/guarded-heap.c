/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Preloaded, this makes each large array from calloc end at a page that faults.
 */

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum
{
  ALIGNMENT = 16, /* What the compiler assumes of calloc.  */
  GUARD_BYTES = 1 << 20,
  PAGE_BYTES = 4096
};

void *
calloc (size_t count, size_t size)
{
  size_t bytes = (count * size + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
  /* There may be millions of these, and the kernel limits mappings.  */
  if (bytes < PAGE_BYTES)
    {
      void *small = aligned_alloc (ALIGNMENT, bytes);
      return small ? memset (small, 0, bytes) : NULL;
    }

  size_t usable = (bytes + PAGE_BYTES - 1) & -(size_t)PAGE_BYTES;
  char *guard = mmap (NULL, GUARD_BYTES + usable + GUARD_BYTES, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (guard == MAP_FAILED
      || mprotect (guard + GUARD_BYTES, usable, PROT_READ | PROT_WRITE) != 0)
    return NULL;
  return guard + GUARD_BYTES + usable - bytes;
}

/* The C library's own would not know those arrays.  */
void
free (void *memory)
{
  (void)memory;
}
