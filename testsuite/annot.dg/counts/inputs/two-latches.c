/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Of the two ways back to the loop's head, only one keeps the place.  */

#include <stdio.h>

unsigned char cells[4];
int retries;

static void
spell (unsigned long number)
{
  int place = 0;
  do
    {
    again:
      cells[place] = number % 4;
      number /= 4;
      if (number)
        {
          cells[place] += 10;
          if (retries)
            goto again;
        }
      place++;
    }
  while (number);
}

int
main (void)
{
  spell (9);
  printf ("%d %d\n", cells[0], cells[1]);
}
