/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Advice: this branch is unpredictable.  -DFOLLOW takes it.  With -DNEAR_MISS
   as many readings pass, but in one row, and it gets none.  The argument is a
   number of rounds.  */
#include <stdio.h>
#include <stdlib.h>

#define READINGS 1000000

int readings[READINGS], kept[READINGS];

static int
keep_high (void)
{
  int count = 0;
  for (int i = 0; i < READINGS; i++)
    {
#ifdef FOLLOW
      kept[count] = readings[i];
      count += readings[i] >= 500;
#else
      if (readings[i] >= 500)
        kept[count++] = readings[i];
#endif
    }
  return count;
}

int
main (int argc, char **argv)
{
  for (int i = 0; i < READINGS; i++)
#ifdef NEAR_MISS
    readings[i] = i / (READINGS / 1000);
#else
    readings[i] = rand () % 1000;
#endif

  long sum = 0;
  for (int rounds = argc > 1 ? atoi (argv[1]) : 10; rounds > 0; rounds--)
    sum += kept[keep_high () - 1];
  printf ("%ld\n", sum);
}
