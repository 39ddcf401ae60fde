/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Advice: pad this array against conflicts.  -DFOLLOW takes it.  With
   -DNEAR_MISS the rows are no power of two, and it gets none.  Interchanging
   the loops would only make the other array miss.  The argument is a number of
   rounds.  */
#include <stdio.h>
#include <stdlib.h>

#ifdef NEAR_MISS
#define SIZE 250
#else
#define SIZE 256
#endif

#ifdef FOLLOW
#define ROW (SIZE + 8)
#else
#define ROW SIZE
#endif

double image[SIZE][ROW], turned[SIZE][ROW];

static void
transpose (void)
{
  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++)
      turned[x][y] = image[y][x];
}

int
main (int argc, char **argv)
{
  double sum = 0;
  for (int rounds = argc > 1 ? atoi (argv[1]) : 10; rounds > 0; rounds--)
    {
      image[1][2] = rounds;
      transpose ();
      sum += turned[2][1];
    }
  printf ("%.0f\n", sum);
}
