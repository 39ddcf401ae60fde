/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Advice: split this struct.  -DFOLLOW takes it.  With -DNEAR_MISS the loop
   uses most of the struct, and gets none.  The argument is a number of rounds.
 */
#include <stdio.h>
#include <stdlib.h>

#define ACCOUNTS 200000

struct account
{
#ifndef FOLLOW
  long balance;
#endif
  long number, opened, limit, branch;
  char holder[24];
};

int
main (int argc, char **argv)
{
  struct account *accounts = calloc (ACCOUNTS, sizeof *accounts);
#ifdef FOLLOW
  long *balances = calloc (ACCOUNTS, sizeof *balances);
#define BALANCE(i) balances[i]
#else
#define BALANCE(i) accounts[i].balance
#endif
  for (int i = 0; i < ACCOUNTS; i++)
    BALANCE (i) = accounts[i].number = i;

  long total = 0;
  for (int rounds = argc > 1 ? atoi (argv[1]) : 10; rounds > 0; rounds--)
    for (int i = 0; i < ACCOUNTS; i++)
      {
        total += BALANCE (i) ^ rounds;
#ifdef NEAR_MISS
        const struct account *a = &accounts[i];
        total += a->number + a->opened + a->limit + a->branch;
#endif
      }
  printf ("%ld %ld\n", total, accounts[ACCOUNTS - 1].number);
}
