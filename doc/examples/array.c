/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Advice: keep these elements in an array.  -DFOLLOW takes it.  With
   -DNEAR_MISS the list fits in D1, and gets none.  The argument is a number of
   rounds.  */
#include <stdio.h>
#include <stdlib.h>

#ifdef NEAR_MISS
#define ORDERS 1024
#else
#define ORDERS 262144
#endif

struct order
{
  struct order *next;
  long price;
};

static struct order orders[ORDERS];

int
main (int argc, char **argv)
{
  /* The nodes are scattered, as they are after many insertions.  */
  const struct order *first = &orders[0];
  for (unsigned i = 0; i < ORDERS; i++)
    {
      unsigned next = (i * 1664525 + 1013904223) % ORDERS;
      orders[i] = (struct order){ next ? &orders[next] : NULL, i % 100 };
    }

  long total = 0;
  for (int rounds = argc > 1 ? atoi (argv[1]) : 10; rounds > 0; rounds--)
#ifdef FOLLOW
    for (const struct order *order = first; order < first + ORDERS; order++)
#else
    for (const struct order *order = first; order; order = order->next)
#endif
      total += order->price ^ rounds;
  printf ("%ld\n", total);
}
