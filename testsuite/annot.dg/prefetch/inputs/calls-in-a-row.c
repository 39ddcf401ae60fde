/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A page map needs 2,000 reads between calls.  Each loop here makes 65,536
   reads and 48 calls.  */
#include "guarded.h"

#define N 65536

static KERNEL void
call (void)
{
}

static KERNEL long
together (const int *keys, const int *next, const int *table)
{
  long sum = 0;
  for (int i = 0; i < N; i++)
    {
      sum += table[next[keys[i]]]; /* done: through 2 loads */
      if (i % 4096 == 0)
        call (), call (), call ();
    }
  return sum;
}

static KERNEL long
apart (const int *keys, const int *next, const int *table)
{
  long sum = 0;
  for (int i = 0; i < N; i++)
    {
      sum += table[next[keys[i]]]; /* refused: might fault */
      if (i % 1366 == 0)
        call ();
    }
  return sum;
}

int
main (void)
{
  int *keys = random_ints (N, N), *next = random_ints (N, N);
  int *table = random_ints (N, N);
  show (together (keys, next, table));
  show (apart (keys, next, table));
  return 0;
}
