/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a map on the stack must not spoil.  */
#include "guarded.h"

enum
{
  N = 1 << 16,
  INTS = PAGE / sizeof (int),
  MAP_PAGES = 256 * 8
};

int labelled (const int *cell);
long again (const int *a, const int *b, int *key, long calls, long sum);

/* A negative key is replaced just before its turn.  */
KERNEL long
chain (const int *a, const int *b, int *key, int n, long calls, long sum)
{
  for (int i = 0; i < n; i++)
    {
      sum += a[b[abs (key[i])]]; /* done: through 2 loads */
      key[i + 1] &= ~key[i + 1] >> 31;
    }
  return again (a, b, key, calls, sum);
}

KERNEL long
again (const int *a, const int *b, int *key, long calls, long sum)
{
  return calls ? chain (a, b, key, 0, calls - 1, sum) : sum;
}

static KERNEL long
with_assembly (const int *a, const int *b, int *key)
{
  long sum = 0;
  for (int i = 0; i < N; i++)
    {
      sum += a[b[key[i]]];
      key[i] ^= 1;
    }
  asm volatile ("" ::: "rbp");
  return sum;
}

/* Read one page beyond the map, while keys that are never used point at all
   the others, which cannot be read.  */
static void
pass_the_map (const int *a, int *key)
{
  int *b = ARRAY (int, (MAP_PAGES + 1) * INTS);
  mprotect (b + INTS, (MAP_PAGES - 1) * PAGE, PROT_NONE);
  for (int i = 0; i < N; i++)
    key[i] = i % 3 ? -(i % MAP_PAGES) * INTS : MAP_PAGES * INTS;
  chain (a, b, key, N - 1, 0, 0);
}

int
main (int argc, char **argv)
{
  int *a = random_ints (N, N), *b = random_ints (N, N);
  int *key = random_ints (N + 1, N);
  long sum = with_assembly (a, b, key);
  for (int i = 0; i < N; i++)
    sum += labelled (a + key[i]);
  show (chain (a, b, key, N, argc > 1 ? 1000000 : 0, sum));
  if (argc > 1)
    pass_the_map (a, key);
}
