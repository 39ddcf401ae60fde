/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Choices that have no branch in the profiled build.  None may get one, however
   predictable it is, since that could tell a secret by the time that it takes.  */
#include "data.h"

KERNEL unsigned long
seldom_reset (unsigned long rare)
{
  unsigned long x = 1;
  for (int i = 0; i < N; i++)
    {
      x = (x >> 1) + numbers[i];
      x = x * x * x == rare ? rare : x; /* => kept a choice branch-free */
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
      x = x < limit ? x + 1 : limit; /* => kept a choice branch-free */
    }
  return x;
}

/* GCC could make two loops of this, and choose between them by a branch.  */
KERNEL unsigned long
same_on_each_trip (int secret)
{
  unsigned long x = 1, y = 2;
  for (int i = 0; i < N; i++)
    {
      x *= numbers[i] | 1;
      y += x >> 3;
      x = secret > 4 ? y : x; /* => kept a choice branch-free */
      x ^= x >> 9;
    }
  return x;
}

/* The idioms of arithmetic on large numbers.  */
KERNEL unsigned long
wide (unsigned long limit)
{
  unsigned long sum = 0;
  for (int i = 0; i < N; i++)
    {
      unsigned long a = numbers[i], b = others[i], chosen;
      unsigned __int128 product = (unsigned __int128)a * b;
      chosen = product < (unsigned __int128)limit * limit ? a : b; /* => if no branch: kept a choice */
      also_rising[i] = chosen;
      sum = sum * 7 + chosen;
    }
  return sum;
}

KERNEL unsigned long
carry (unsigned long limit, unsigned long sum)
{
  for (int i = 0; i < N; i++)
    {
      unsigned long a = numbers[i], b = others[i];
      unsigned long digit = a > limit ? sum : b; /* => kept a choice */
      if (b > limit) /* => kept a choice */
        digit++;
      also_rising[i] = digit;
      sum = sum * 7 + digit;
    }
  return sum;
}

/* Counts have this optimised for size.  */
KERNEL unsigned long
run_once (unsigned long secret, unsigned long a, unsigned long b)
{
  return (secret > b ? a + 17 : b - 5) * a; /* => kept a choice branch-free */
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
  SHOW (seldom_reset (5));
  SHOW (seldom_clamped (-1ul / 1000 * 999));
  SHOW (same_on_each_trip (3));
  SHOW (wide (990));
  SHOW (carry (997, 0));
  SHOW (run_once (5, 6, 7));
  SHOW (often_reset (3));
  SHOW (counted (500));
  return 0;
}
