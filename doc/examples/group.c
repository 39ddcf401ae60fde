/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Advice: move these fields together.  -DFOLLOW takes it.  With -DNEAR_MISS the
   second field is seldom needed, and it gets none.  The argument is a number of
   rounds.  */
#include <stdio.h>
#include <stdlib.h>

#define ACCOUNTS 262144

struct account
{
  long balance;
#ifdef FOLLOW
  long limit;
  char holder[240];
#else
  char holder[240];
  long limit;
#endif
};

static struct account accounts[ACCOUNTS];

int
main (int argc, char **argv)
{
  for (int i = 0; i < ACCOUNTS; i++)
    accounts[i].balance = accounts[i].limit = i;

  long total = 0;
  unsigned random = 1;
  for (int rounds = argc > 1 ? atoi (argv[1]) : 10; rounds > 0; rounds--)
    for (int i = 0; i < ACCOUNTS; i++)
      {
        random = random * 1664525 + 1013904223;
        const struct account *account = &accounts[random >> 14];
        total += account->balance;
#ifdef NEAR_MISS
        if (i % 16 == 0)
#endif
          total += account->limit;
      }
  printf ("%ld\n", total);
}
