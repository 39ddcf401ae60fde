/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Threads whose every step goes to the shared last-level cache.  */

#include "busy.h"

enum
{
  INDEX_BITS = 23 /* 64 MiB for each thread.  */
};

static uint64_t tables[MAX_AT_ONCE][1 << INDEX_BITS];

/* Add to random places of a table.  */
static uint64_t
work (long seat, long steps)
{
  uint64_t random = 1, sum = 0;
  while (steps--)
    {
      random = random * UINT64_C (6364136223846793005) + 1;
      sum += tables[seat][random >> (64 - INDEX_BITS)]++;
    }
  return sum;
}

int
main (int argc, char **argv)
{
  return run_threads (argc, argv);
}
