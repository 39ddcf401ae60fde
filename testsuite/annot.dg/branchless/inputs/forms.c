/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each form of choice that becomes straight code.  */
#include "data.h"

struct record
{
  long key, first, second;
};

static int out[2 * N];
static double reals[N];
static struct record records[N];

KERNEL long
several_values (void)
{
  unsigned long a = 0, b = 1, c = 2;
  for (int i = 0; i < N; i++)
    if (numbers[i] < 500) /* => replaced a branch by selects */
      a += i, b ^= a, c = c * 3 + 1;
    else
      a -= 3, c += b;
  return a + b + c;
}

KERNEL int
filter (int *to)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    if (numbers[i] < 500) /* => replaced a branch by conditional stores */
      to[k++] = i;
  return k;
}

KERNEL int
filter_bytes_by_both (char *to)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    if (numbers[i] < 700 && others[i] < 700) /* => replaced a branch */
      to[k++] = i;
  return k;
}

KERNEL int
filter_shorts_by_either (short *to, const int *first, const int *second)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    if (first[i] < 400 || second[i] < 300) /* => replaced a branch */
      to[k++] = i;
  return k;
}

KERNEL int
filter_reals (double *to, double limit)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    if (reals[i] < limit) /* => replaced a branch by conditional stores */
      to[k++] = 2 * reals[i];
  return k;
}

/* The second test needs no guard: the first has met any NaN.  */
KERNEL int
filter_by_size (int *to, double limit)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    {
      double real = reals[i] - 0.5;
      if (-limit < real && real < limit) /* => replaced a branch */
        to[k++] = i;
    }
  return k;
}

KERNEL double
sum_reals (void)
{
  double sum = 0;
  for (int i = 0; i < N; i++)
    if (reals[i] < 0.5) /* => replaced a branch by selects */
      sum += reals[i];
  return sum;
}

KERNEL int
filter_records (struct record *to)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    if (records[i].key < 500) /* => replaced a branch by conditional stores */
      to[k++] = records[i];
  return k;
}

KERNEL int
partition (int *a)
{
  int i = 0;
  for (int j = 0; j < N; j++)
    if (a[j] < 500) /* => replaced a branch by conditional stores */
      {
        int low = a[j];
        a[j] = a[i];
        a[i++] = low;
      }
  return i;
}

KERNEL int
merge (const int *a, const int *b, int *to)
{
  int i = 0, j = 0, k = 0;
  while (i < N && j < N)
    if (a[i] <= b[j]) /* => replaced a branch by conditional stores */
      to[k++] = a[i++];
    else
      to[k++] = b[j++];
  return k;
}

KERNEL int
intersect (const int *a, const int *b, int *to)
{
  int i = 0, j = 0, k = 0;
  while (i < N && j < N)
    if (a[i] < b[j]) /* => replaced a branch by conditional stores */
      i++;
    else if (b[j] < a[i])
      j++;
    else
      to[k++] = a[i], i++, j++;
  return k;
}

KERNEL size_t
lower_bound (int key)
{
  size_t low = 0, high = N;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      if (rising[middle] < key) /* => replaced a branch by selects */
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* The same with memory to keep track of, round both of GCC's loops.  */
KERNEL size_t
logged_bound (int key, int *log)
{
  size_t low = 0, high = N;
  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      log[middle]++;
      if (rising[middle] < key) /* => replaced a branch by selects */
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* No key is there, so the branch that stays is never missed.  */
KERNEL int
find (int key)
{
  int low = 0, high = N - 1;
  while (low <= high)
    {
      int middle = (low + high) / 2, found = 2 * rising[middle];
      if (found < key) /* => replaced a branch by selects */
        low = middle + 1;
      else if (found > key)
        high = middle - 1;
      else
        return -1;
    }
  return low;
}

/* The second test is predictable only while the first is a branch.  */
KERNEL int
repeated (int *to, int limit)
{
  int k = 0, low = 0;
  for (int i = 0; i < N; i++)
    {
      int number = numbers[i];
      if (number < limit) /* => replaced a branch by conditional stores */
        to[N + k] = low = low * 3 % 1024 + i;
      AT_LENGTH (device = i);
      if (number < limit) /* => replaced a branch by conditional stores */
        to[k++] = low;
    }
  return k;
}

KERNEL long
from_either (const int *a, const int *b)
{
  long sum = 0;
  for (int i = 0; i < N; i++)
    {
      int value;
      if (numbers[i] < 500) /* => replaced a branch by guarded loads */
        value = a[i];
      else
        value = b[N - 1 - i];
      sum = sum / 2 + value;
    }
  return sum;
}

/* It has the machine mode of its member, but is no number.  */
static struct length
{
  double metres;
} lengths[2 * N];

/* Whole variables, which GCC's own test takes for values.  */
struct triple
{
  int a, b, c;
} latest, triples[N], history[N];

KERNEL void
keep_latest (void)
{
  for (int i = 0; i < N; i++)
    {
      if (numbers[i] < 500) /* => replaced a branch by conditional stores */
        latest = triples[i];
      history[i] = latest;
    }
}

KERNEL void
clear_either (struct length *a, struct length *b)
{
  for (int i = 0; i < N; i++)
    if (numbers[i] < 500) /* => replaced a branch by conditional stores */
      a[i] = (struct length){};
    else
      b[N - 1 - i] = (struct length){};
}

int
main (void)
{
  static double real_out[N];
  static struct record record_out[N];
  for (int i = 0; i < N; i++)
    {
      reals[i] = numbers[i] / 1000.0;
      records[i] = (struct record){ numbers[i], i, -i };
      lengths[i].metres = lengths[N + i].metres = i;
    }
  SHOW (several_values ());
  SHOW (digest (out, filter (out) * sizeof (int)));
  SHOW (digest (out, filter_bytes_by_both ((char *)out)));
  static short shorts[N];
  SHOW (digest (shorts, filter_shorts_by_either (shorts, numbers, others) * 2));
  SHOW (digest (real_out, filter_reals (real_out, 0.5) * sizeof (double)));
  SHOW (digest (out, filter_by_size (out, 0.25) * sizeof (int)));
  SHOW (sum_reals ());
  SHOW (digest (record_out, filter_records (record_out) * sizeof *records));
  SHOW (digest (out, merge (rising, also_rising, out) * sizeof (int)));
  SHOW (digest (out, intersect (rising, also_rising, out) * sizeof (int)));
  SHOW (digest (out, repeated (out, 500) * sizeof (int)));
  SHOW (from_either (rising, others));
  for (int i = 0; i < N; i++)
    triples[i] = (struct triple){ i, 1, 2 };
  keep_latest ();
  SHOW (digest (history, sizeof history));
  clear_either (lengths, lengths + N);
  SHOW (digest (lengths, sizeof lengths));
  long places = 0;
  for (int i = 0; i < N; i++)
    places += lower_bound (next_random () % rising[N - 1])
              + logged_bound (next_random () % rising[N - 1], out)
              + find (next_random () % rising[N - 1] * 2 + 1);
  SHOW (places);
  SHOW (digest (others, partition (others) * sizeof (int)));
  return 0;
}
