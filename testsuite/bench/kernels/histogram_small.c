/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Counts integer keys from a small range. */
#include "kernel.h"

static void
count_keys (uint32_t *count, const uint32_t *key, size_t n)
{
  for (size_t i = 0; i < n; i++)
    count[key[i]]++;
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  size_t n = ref ? 100000 : 60000, range = ref ? 4000 : 3000;
  int rounds = ref ? 10000 : 500;
  uint32_t *key = xcalloc (n, sizeof *key);
  uint32_t *count = xcalloc (range, sizeof *count);
  uint64_t expected = 0, sum = 0;

  memset (count, 0, range * sizeof *count);
  for (size_t i = 0; i < n; i++)
    expected += key[i] = below (range);
  for (int r = 0; r < rounds; r++)
    count_keys (count, key, n);
  for (size_t k = 0; k < range; k++)
    sum += k * count[k];
  check (sum == expected * rounds, "sum of keys");
  return finish (sum);
}
