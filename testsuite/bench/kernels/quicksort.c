/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Quicksort of random integers with Lomuto's partition. */
#include "kernel.h"

static void
swap (int *a, int *b)
{
  int t = *a;
  *a = *b;
  *b = t;
}

static long
partition (int *a, long lo, long hi)
{
  int pivot = a[hi];
  long i = lo;
  for (long j = lo; j < hi; j++)
    {
      if (a[j] < pivot)
        {
          swap (&a[i], &a[j]);
          i++;
        }
    }
  swap (&a[i], &a[hi]);
  return i;
}

static void
quicksort (int *a, long lo, long hi)
{
  while (lo < hi)
    {
      long p = partition (a, lo, hi);
      quicksort (a, lo, p - 1);
      lo = p + 1;
    }
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  long n = ref ? 2000000 : 700000;
  int rounds = ref ? 3 : 1;
  int *a = xcalloc (n, sizeof *a);
  uint64_t sum = 0;

  for (int r = 0; r < rounds; r++)
    {
      for (long i = 0; i < n; i++)
        a[i] = rnd () >> 1;
      quicksort (a, 0, n - 1);
      for (long i = 1; i < n; i++)
        {
          check (a[i - 1] <= a[i], "order");
          sum = sum * 31 + a[i];
        }
    }
  return finish (sum);
}
