/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loops whose trips can be counted on paper.  */
#define APART static __attribute__ ((noipa))

volatile int sink;

/* Called 3 times: 3 * 7 rows, and 21 * 11 cells.  */
APART void
nest (int rows, int columns)
{
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      sink = column;
}

/* 100 trips, which come round by two ways.  */
APART void
fork_and_join (int count)
{
  for (int i = 0; i < count; i++)
    if (i % 4 == 0)
      __asm__ volatile ("nop");
    else
      sink = i;
}

/* Left from the middle, in its 40th trip.  */
APART void
search (int count, int wanted)
{
  for (int i = 1; i < count; i++)
    {
      sink = i;
      if (sink == wanted)
        break;
    }
}

int
main (void)
{
  nest (7, 11), nest (7, 11), nest (7, 11);
  fork_and_join (100);
  search (100, 40);
  return 0;
}
