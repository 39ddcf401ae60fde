/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Binary search for random keys in a small sorted array. */
#include "kernel.h"

static size_t
lower_bound (const uint32_t *a, size_t n, uint32_t key)
{
  size_t lo = 0, hi = n;
  while (lo < hi)
    {
      size_t mid = lo + (hi - lo) / 2;
      if (a[mid] < key)
        lo = mid + 1;
      else
        hi = mid;
    }
  return lo;
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  size_t n = ref ? 8000 : 5000, queries = ref ? 10000000 : 1000000;
  uint32_t *a = xcalloc (n, sizeof *a);
  uint64_t sum = 0;

  for (size_t i = 0; i < n; i++)
    a[i] = 4 * i + below (4);
  for (size_t q = 0; q < queries; q++)
    {
      uint32_t key = below (a[n - 1]);
      size_t at = lower_bound (a, n, key);
      check (at - key / 4 <= 1, "position");
      sum += at;
    }
  return finish (sum);
}
