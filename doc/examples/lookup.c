/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Totals the orders for expensive items.  The orders are read in sequence,
   which is cheap.  The price list is far larger than the caches and is read at
   random, and no predictor can tell which items are expensive.  */
#include <stdio.h>

enum
{
  N_ITEMS = 1 << 23,
  N_ORDERS = 1 << 22
};

static unsigned prices[N_ITEMS];
static unsigned orders[N_ORDERS];
static unsigned flagged[N_ORDERS];

static unsigned
random_below (unsigned limit)
{
  static unsigned long state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 33) % limit;
}

static int
flag_expensive_orders (unsigned threshold)
{
  int count = 0;
  for (int i = 0; i < N_ORDERS; i++)
    {
      unsigned price = prices[orders[i]];
      if (price > threshold)
        flagged[count++] = price;
    }
  return count;
}

int
main (void)
{
  for (int i = 0; i < N_ITEMS; i++)
    prices[i] = random_below (1000);
  for (int i = 0; i < N_ORDERS; i++)
    orders[i] = random_below (N_ITEMS);

  int count = flag_expensive_orders (500);
  unsigned long total = 0;
  for (int i = 0; i < count; i++)
    total += flagged[i];
  printf ("%d expensive orders, worth %lu\n", count, total);
  return 0;
}
