/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Advice: interchange these loops.  -DFOLLOW takes it.  With -DNEAR_MISS the
   same loops go over a table that fits in the cache, and get none.  The
   argument is a number of rounds.  */
#include <stdio.h>
#include <stdlib.h>

#ifdef NEAR_MISS
#define SIZE 50
#else
#define SIZE 1500
#endif

int sales[SIZE][SIZE];
long totals[SIZE];

static void
add_up (void)
{
#ifdef FOLLOW
  for (int day = 0; day < SIZE; day++)
    for (int shop = 0; shop < SIZE; shop++)
#else
  for (int shop = 0; shop < SIZE; shop++)
    for (int day = 0; day < SIZE; day++)
#endif
      totals[shop] += sales[day][shop];
}

int
main (int argc, char **argv)
{
  for (int day = 0; day < SIZE; day++)
    for (int shop = 0; shop < SIZE; shop++)
      sales[day][shop] = day ^ shop;
  for (int rounds = argc > 1 ? atoi (argv[1]) : 10; rounds > 0; rounds--)
    add_up ();
  printf ("%ld\n", totals[SIZE / 2]);
}
