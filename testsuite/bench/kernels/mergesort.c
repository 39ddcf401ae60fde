/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Merge sort of random integers. */
#include "kernel.h"

static void
merge (const int *a, long na, const int *b, long nb, int *out)
{
  long i = 0, j = 0, k = 0;
  while (i < na && j < nb)
    {
      if (a[i] <= b[j])
        out[k++] = a[i++];
      else
        out[k++] = b[j++];
    }
  while (i < na)
    out[k++] = a[i++];
  while (j < nb)
    out[k++] = b[j++];
}

static void
merge_sort (int *a, int *tmp, long n)
{
  if (n < 2)
    return;
  long half = n / 2;
  merge_sort (a, tmp, half);
  merge_sort (a + half, tmp, n - half);
  merge (a, half, a + half, n - half, tmp);
  memcpy (a, tmp, n * sizeof *a);
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  long n = ref ? 2000000 : 700000;
  int rounds = ref ? 3 : 1;
  int *a = xcalloc (n, sizeof *a), *tmp = xcalloc (n, sizeof *tmp);
  uint64_t sum = 0;

  for (int r = 0; r < rounds; r++)
    {
      for (long i = 0; i < n; i++)
        a[i] = rnd () >> 1;
      merge_sort (a, tmp, n);
      for (long i = 1; i < n; i++)
        {
          check (a[i - 1] <= a[i], "order");
          sum = sum * 31 + a[i];
        }
    }
  return finish (sum);
}
