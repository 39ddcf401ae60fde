/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sparse matrices with sorted rows, whose columns fill whole pages between two
   guard pages.  With an argument, the vector is small.  */
#include "guarded.h"

enum
{
  ROWS = 1024,
  LENGTH = 16,
  ENTRIES = ROWS * LENGTH,
  BAND = 256
};

static KERNEL long
forward (const int *start, const int *column, const int *x, int rows)
{
  long sum = 0;
  for (int i = 0; i < rows; i++)
    for (int e = start[i]; e < start[i + 1]; e++)
      sum = sum * 3 % 1000003 + x[column[e]]; /* hidden: iterations ahead */
  return sum;
}

static KERNEL long
backward (const int *start, const int *column, const int *x, int rows)
{
  long sum = 0;
  for (int i = rows; i > 0; i--)
    for (int e = start[i] - 1; e >= start[i - 1]; e--)
      sum = sum * 3 % 1000003 + x[column[e]]; /* hidden: iterations ahead */
  return sum;
}

struct records
{
  struct
  {
    int key, data[1];
  } all[ENTRIES / 2];
};

/* GCC makes a new constant each time that it is asked for the offset of
   DATA[-1], so one address could pass for two.  */
static KERNEL long
before_an_array (const int *start, const struct records *in, const int *x,
                 int rows)
{
  long sum = 0;
  for (int i = 0; i < rows; i++)
    for (int e = start[i]; e < start[i + 1]; e++)
      sum = sum * 3 % 1000003
            + x[in->all[e * 4099 & (ENTRIES / 2 - 1)].data[-1]];
  return sum;
}

int
main (int argc, char **argv)
{
  int width = argc > 1 ? 1024 : 1 << 17;
  int *x = random_ints (width, 1000), *start = ARRAY (int, ROWS + 1);
  int *column = ARRAY (int, ENTRIES), share = (width - 2 * BAND) / LENGTH;

  /* Each row starts in the first band of columns, and ends in the last.  */
  for (int e = 0; e < ENTRIES; e++)
    column[e] = e % LENGTH == 0 ? below (BAND)
                : e % LENGTH == LENGTH - 1
                    ? width - 1 - below (BAND)
                    : BAND + e % LENGTH * share + below (share);
  for (int i = 0; i <= ROWS; i++)
    start[i] = i * LENGTH;
  show (forward (start, column, x, ROWS));
  show (backward (start, column, x, ROWS));
  show (before_an_array (start, (struct records *)random_ints (ENTRIES, width),
                         x, ROWS));

  /* One row whose look-ahead just fits, or just fails to, at either end.  */
  for (int gap = 0; argc > 2 && gap < 300; gap++)
    {
      show (forward ((int[]){ ENTRIES - 300, ENTRIES - gap }, column, x, 1));
      show (backward ((int[]){ gap, 300 }, column, x, 1));
    }
}
