/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <stdio.h>

int sum_cells (void);

int
main (void)
{
  printf ("%d\n", sum_cells ());
  return 0;
}
