/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choices that are conditional moves already in the profiled build.  */
#include "data.h"

KERNEL unsigned long
seldom_reset (unsigned long rare)
{
  unsigned long x = 1;
  for (int i = 0; i < N; i++)
    {
      x = (x >> 1) + numbers[i];
      x = x * x * x == rare ? rare : x; /* => replaced a conditional move */
    }
  return x;
}

KERNEL unsigned long
seldom_clamped (unsigned long limit)
{
  unsigned long x = 1;
  for (int i = 0; i < N; i++)
    {
      x = x * x + 12345;
      x = x < limit ? x : limit; /* => replaced a conditional move */
    }
  return x;
}

/* No test waits for the one before.  */
KERNEL int
independent (int *to, int limit, int other)
{
  for (int i = 0; i < N; i++)
    to[i] = rising[i] < limit ? other : limit; /* => nothing */
  return to[N / 2];
}

KERNEL unsigned long
often_reset (unsigned long other)
{
  unsigned long x = 1;
  for (int i = 0; i < N; i++)
    {
      other += x;
      x = numbers[i] < 500 ? other : x; /* => kept a choice branch-free */
      x ^= x >> 7;
    }
  return x;
}

KERNEL unsigned
counted (int limit)
{
  unsigned k = 0;
  for (int i = 0; i < N; i++)
    {
      if (numbers[i] < limit) /* => kept a choice branch-free */
        k++;
      k ^= k >> 7;
    }
  return k;
}

int
main (void)
{
  static int out[N];
  SHOW (seldom_reset (5));
  SHOW (seldom_clamped (-1ul / 1000 * 999));
  SHOW (independent (out, rising[10], 9));
  SHOW (often_reset (3));
  SHOW (counted (500));
  return 0;
}
