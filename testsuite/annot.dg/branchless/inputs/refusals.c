/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Branches that have to stay, or are better so.  */
#include <stdlib.h>

#include "data.h"

int out[N], total;
static _Atomic int shared;
static struct
{
  unsigned low : 3, high : 5;
} fields[N];

KERNEL void
note (int i)
{
  total += i;
}

KERNEL void
obstacles (void)
{
  for (int i = 0; i < N; i++)
    if (numbers[i] < 500) /* => kept: an arm has a call */
      note (i);
  for (int i = 0; i < N; i++)
    if (numbers[i] % 2) /* => kept: an arm has a volatile access */
      device = i;
  for (int i = 0; i < N; i++)
    if (others[i] < 500) /* => kept: an arm has a call */
      shared++;
  for (int i = 0; i < N; i++)
    if (others[i] % 2) /* => kept: an arm uses a bit-field */
      fields[i].high = i;
}

KERNEL int
predictable (const int *in)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    if (in[i] < in[N / 2]) /* => nothing */
      out[k++] = i;
  return k;
}

/* A two-bit counter would miss most of these.  */
KERNEL int
patterned (const int *in)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    if (in[i % 8] < 500) /* => nothing */
      out[k++] = i;
  return k;
}

KERNEL long
laborious (long divisor)
{
  long sum = 0;
  for (int i = 0; i < N; i++)
    if (numbers[i] < 500) /* => kept: its arms cost too much */
      sum += i / divisor + sum % divisor + 1000000 / (divisor + i) + sum / (i + 1)
             + divisor / (sum + 1);
  return sum;
}

/* The branch below would take over the mispredictions.  */
KERNEL int
repeated (int limit)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    {
      int number = numbers[i];
      if (number < limit) /* => kept: a branch that stays */
        out[k++] = i;
      AT_LENGTH (device = i);
      if (number < limit)
        note (k);
    }
  return k;
}

/* So would a branch on what was chosen, here or in a caller.  */
KERNEL void
tested_later (const int *signs, int limit)
{
  for (int i = 0; i < N; i++)
    {
      int sign;
      if (numbers[i] < 500) /* => kept: a branch that stays */
        sign = signs[0];
      else
        sign = signs[7];
      AT_LENGTH (device = i);
      if (sign < limit)
        device = 0;
    }
}

KERNEL int
order_of (int a, int b, const int *signs)
{
  if (a < b) /* => kept: a branch that stays */
    return signs[0];
  return signs[7];
}

KERNEL void
fetch (int place, int *found)
{
  *found = rising[place];
}

/* The next test waits for a call, by way of a variable in memory.  */
KERNEL int
search_by_call (int key)
{
  int low = 0, high = N, found;
  while (low < high)
    {
      int middle = (low + high) / 2;
      fetch (middle, &found);
      if (found / key < 1) /* => kept: it lets the loop run ahead */
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* In 16 MB, most steps miss L2.  */
KERNEL size_t
search (const int *a, size_t high, int key)
{
  size_t low = 0;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (a[middle * 1024] < key) /* => kept: it lets the loop run ahead */
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

int
main (void)
{
  obstacles ();
  SHOW (total + device + shared + digest (fields, sizeof fields));
  SHOW (predictable (rising));
  SHOW (patterned (numbers));
  SHOW (laborious (7));
  SHOW (repeated (500));
  static const int signs[8] = { -1, [7] = 1 };
  tested_later (signs, 0);
  for (int i = 0; i < N; i++)
    if (order_of (numbers[i], others[i], signs) < 0)
      note (search_by_call (rising[numbers[i] * 4] + 1));
  SHOW (total);

  int *spread = calloc (N, 1024 * sizeof (int));
  size_t places = 0;
  for (int i = 0; i < N; i++)
    spread[i * 1024] = i;
  for (int i = 0; i < N; i++)
    places += search (spread, N, next_random () % N);
  SHOW (places);
  free (spread);
  return 0;
}
