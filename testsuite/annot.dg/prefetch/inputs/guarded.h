/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arrays that nothing can read beyond, and seeded random numbers.  */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define KERNEL __attribute__ ((noipa))
#define PAGE 4096
#define ARRAY(type, count) ((type *)guarded ((count) * sizeof (type)))

/* Zeroes that end at a guard page, and start at one if they are whole pages. */
static KERNEL void *
guarded (size_t bytes)
{
  size_t mapped = (bytes + PAGE - 1) / PAGE * PAGE;
  char *start = (char *)mmap (NULL, mapped + 2 * PAGE, PROT_NONE,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED
      || mprotect (start + PAGE, mapped, PROT_READ | PROT_WRITE) != 0)
    abort ();
  return start + PAGE + mapped - bytes;
}

static KERNEL unsigned
below (unsigned limit)
{
  static uint64_t state;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 32) * limit >> 32;
}

static KERNEL int *
random_ints (int count, unsigned limit)
{
  int *result = ARRAY (int, count);
  for (int i = 0; i < count; i++)
    result[i] = below (limit);
  return result;
}

static void
show (long value)
{
  printf ("%ld\n", value);
}
