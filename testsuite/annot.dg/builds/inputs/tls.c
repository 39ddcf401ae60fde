/* SPDX-License-Identifier: GPL-3.0-or-later */
/* If the probes in `touch' have the true addresses, they bring 65 lines into
   the cache, and then the sweeps by a pointer never miss.  */

static __thread volatile int rows[64][16] __attribute__ ((aligned (64)));
__thread volatile int shared_row[16] __attribute__ ((aligned (64)));

static __attribute__ ((noipa)) void
sweep (volatile int *cell, int lines)
{
  for (int i = 0; i < lines; i++)
    cell[16 * i] = i;
}

static __attribute__ ((noipa)) void
touch (long row)
{
  rows[row][1] = 1;
  shared_row[3] = 1;
}

int
main (void)
{
  for (long row = 0; row < 64; row++)
    touch (row);
  sweep (rows[0], 64);
  sweep (shared_row, 1);
  return rows[63][0] != 63;
}
