/* SPDX-License-Identifier: MIT */
/* libprof's memory.  The system calls are made directly, since the program
   or a sanitizer may have replaced mmap.  */

#include "pages.h"

#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Between where Linux puts programs and where it puts libraries, there is
   nothing.  The kernel takes this as a hint only.  */
static atomic_uintptr_t next_address = UINT64_C (0x650000000000);

enum
{
  GRANULE_BYTES = 64 * 1024
};

static size_t
whole_granules (size_t bytes)
{
  return (bytes + GRANULE_BYTES - 1) & -(size_t)GRANULE_BYTES;
}

void *
annot_map (size_t bytes)
{
  uintptr_t hint = atomic_fetch_add (&next_address, whole_granules (bytes));
  long address = syscall (SYS_mmap, hint, bytes, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return address == -1 ? NULL : (void *)address;
}

void
annot_unmap (void *memory, size_t bytes)
{
  if (memory)
    syscall (SYS_munmap, memory, bytes);
}

void
annot_discard (void *memory, size_t bytes)
{
  syscall (SYS_madvise, memory, bytes, MADV_DONTNEED);
}

void
annot_refuse_huge_pages (void *memory, size_t bytes)
{
  syscall (SYS_madvise, memory, bytes, MADV_NOHUGEPAGE);
}

void *
annot_enlarge (void *old, size_t *capacity, size_t wanted, size_t size)
{
  size_t enough = whole_granules ((2 * wanted + 1) * size) / size;
  void *room = annot_map (enough * size);
  if (!room)
    return old;

  /* Moving the pages spares copying, and touching, the idle ones.  */
  if (old
      && syscall (SYS_mremap, old, *capacity * size, enough * size,
                  MREMAP_MAYMOVE | MREMAP_FIXED, room)
             == -1)
    {
      annot_unmap (room, enough * size);
      return old;
    }
  *capacity = enough;
  return room;
}
