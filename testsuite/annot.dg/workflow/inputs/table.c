/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The library of a project that is built in several ways.  */
#include "count.h"

static int cells[COUNT];

int
sum_cells (void)
{
  int sum = 0;
  for (volatile int *cell = cells; cell < cells + COUNT; cell++)
    sum += *cell + 1;
  return sum;
}
