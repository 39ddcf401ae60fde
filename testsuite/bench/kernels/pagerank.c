/* SPDX-License-Identifier: GPL-3.0-or-later */
/* PageRank on a random graph whose in-edges are in compressed sparse rows. */
#include "kernel.h"

static void
pull (int n, const int *row, const int *col, const double *share, double *rank)
{
  for (int v = 0; v < n; v++)
    {
      double sum = 0;
      for (int e = row[v]; e < row[v + 1]; e++)
        sum += share[col[e]];
      rank[v] = 0.15 / n + 0.85 * sum;
    }
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  int n = ref ? 5000000 : 4200000, rounds = ref ? 5 : 1;
  if (is_small ())
    n = 5000, rounds = 15000;
  int *row = xcalloc (n + 1, sizeof *row), *out = xcalloc (n, sizeof *out);
  double *rank = xcalloc (n, sizeof *rank), *share = xcalloc (n, sizeof *share);
  double total = 0;

  for (int v = 0; v < n; v++)
    row[v + 1] = row[v] + 1 + below (7);
  int *col = xcalloc (row[n], sizeof *col);
  for (int e = 0; e < row[n]; e++)
    col[e] = below (n);
  for (int e = 0; e < row[n]; e++)
    out[col[e]]++;
  for (int v = 0; v < n; v++)
    rank[v] = 1.0 / n;
  for (int r = 0; r < rounds; r++)
    {
      for (int v = 0; v < n; v++)
        share[v] = out[v] ? rank[v] / out[v] : 0;
      pull (n, row, col, share, rank);
    }
  for (int v = 0; v < n; v++)
    total += rank[v];
  check (total > 0.85 && total < 1.000001, "ranks add up");
  return finish (total * 1e12);
}
