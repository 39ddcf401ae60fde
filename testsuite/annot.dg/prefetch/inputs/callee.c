/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Functions that caller.c calls in loops.  */
#include "callee.h"

#include <stdio.h>
#include <stdlib.h>

double
row_sum (const struct matrix *m, int row, double scale, const int *x)
{
  if (row < 0)
    abort ();
  const int *range = m->start + row;
  int first = range[0], last = range[1]; /* hidden: later call, through 0 loads */
  long sum = 0;
  for (int at = first; at < last; at++)
    {
      int column = m->column[at]; /* hidden: later call, through 1 load */
      sum += x[column];           /* hidden: later call, through 2 loads */
    }
  return sum * scale;
}

/* With a call, there is no second link.  */
int
look_up (const int *table, const int *next, unsigned short key)
{
  int found = table[key]; /* hidden: later call, through 0 loads */
  if (found < 0)
    puts ("missing");
  return next[found]; /* left alone */
}

int
peek (const int *cell)
{
  return *cell; /* hidden: later call, through 0 loads */
}

/* As Fortran passes it.  */
int
by_reference (const int *table, const int *key)
{
  return table[*key]; /* hidden: later call, through 1 load */
}
