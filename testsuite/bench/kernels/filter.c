/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copies the elements below a limit; about half of them, at random, pass. */
#include "kernel.h"

static size_t
select_below (const int *in, size_t n, int limit, int *out)
{
  size_t k = 0;
  for (size_t i = 0; i < n; i++)
    if (in[i] < limit)
      out[k++] = in[i];
  return k;
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  size_t n = ref ? 1000000 : 600000;
  int rounds = ref ? 150 : 20;
  int *in = xcalloc (n, sizeof *in), *out = xcalloc (n, sizeof *out);
  uint64_t sum = 0;

  for (size_t i = 0; i < n; i++)
    in[i] = below (1000);
  for (int r = 0; r < rounds; r++)
    {
      int limit = 400 + below (200);
      size_t k = select_below (in, n, limit, out);
      check (k > 0 && out[0] < limit && out[k - 1] < limit, "selection");
      sum = sum * 31 + k + out[k / 2];
    }
  return finish (sum);
}
