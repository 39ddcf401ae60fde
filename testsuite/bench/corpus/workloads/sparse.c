/* SPDX-License-Identifier: GPL-3.0-or-later */
/* CSparse on a cubic grid whose nodes are numbered at random, as in an
   unordered mesh: compress, transpose, multiply by a vector and by a matrix.
   Usage: csparse SIDE SEED  */
#include "cs.h"

static cs *
shuffled_grid (csi side)
{
  csi n = side * side * side;
  csi *name = calloc (n, sizeof *name);
  for (csi i = 0; i < n; i++)
    {
      csi j = rand () % (i + 1);
      name[i] = name[j];
      name[j] = i;
    }
  cs *entries = cs_spalloc (n, n, 7 * n, 1, 1);
  for (csi node = 0; node < n; node++)
    {
      cs_entry (entries, name[node], name[node], 0.25);
      for (csi step = 1; step < n; step *= side)
        {
          if (node / step % side > 0)
            cs_entry (entries, name[node], name[node - step], 0.125);
          if (node / step % side < side - 1)
            cs_entry (entries, name[node], name[node + step], 0.125);
        }
    }
  cs *grid = cs_compress (entries);
  cs_spfree (entries);
  free (name);
  return grid;
}

int
main (int argc, char **argv)
{
  if (argc != 3)
    return 2;
  srand (atoi (argv[2]));
  cs *a = shuffled_grid (atol (argv[1]));
  csi n = a->n;
  double *x = calloc (n, sizeof *x), *y = calloc (n, sizeof *y), sum = 0;
  for (csi i = 0; i < n; i++)
    x[i] = i % 7;
  for (int round = 0; round < 20; round++)
    {
      for (csi i = 0; i < n; i++)
        y[i] = 0;
      cs_gaxpy (a, x, y);
      double *old = x;
      x = y;
      y = old;
    }
  for (csi i = 0; i < n; i++)
    sum += x[i] * (i & 15);
  cs *square = cs_multiply (a, cs_transpose (a, 1));
  printf ("%.12g %ld %.12g\n", sum, (long)square->p[n], cs_norm (square));
  return 0;
}
