/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Heapsort of random integers. */
#include "kernel.h"

static void
sift_down (int *a, long at, long n)
{
  int value = a[at];
  for (long child; (child = 2 * at + 1) < n; at = child)
    {
      if (child + 1 < n && a[child] < a[child + 1])
        child++;
      if (a[child] <= value)
        break;
      a[at] = a[child];
    }
  a[at] = value;
}

static void
heap_sort (int *a, long n)
{
  for (long i = n / 2 - 1; i >= 0; i--)
    sift_down (a, i, n);
  for (long end = n - 1; end > 0; end--)
    {
      int top = a[0];
      a[0] = a[end];
      a[end] = top;
      sift_down (a, 0, end);
    }
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  long n = ref ? 2000000 : 700000;
  int rounds = ref ? 2 : 1;
  int *a = xcalloc (n, sizeof *a);
  uint64_t sum = 0;

  for (int r = 0; r < rounds; r++)
    {
      for (long i = 0; i < n; i++)
        a[i] = rnd () >> 1;
      heap_sort (a, n);
      for (long i = 1; i < n; i++)
        {
          check (a[i - 1] <= a[i], "order");
          sum = sum * 31 + a[i];
        }
    }
  return finish (sum);
}
