/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Arms that would fault, trap or be undefined if they simply ran every time.  */
#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <sys/mman.h>

#include "data.h"

#define PAGE 4096
#define WANTED(i) (numbers[i] < 500)

static int *sources[N], *targets[N], divisors[N], counts[N], large[N];
double reals[N], copies[N];

KERNEL long
load (void)
{
  long sum = 0;
  for (int i = 0; i < N; i++)
    if (WANTED (i)) /* => replaced a branch by guarded loads */
      sum += *sources[i];
  return sum;
}

/* One guarded address serves two loads.  Neither may become a conditional move
   from the real address, since that reads it either way.  */
KERNEL int
load_twice (int *to)
{
  int first = 0, second = 0;
  for (int i = 0; i < N; i++)
    {
      const int *source = sources[i];
      copies[i] = !source;
      int number = numbers[i];
      if (number < 500) /* => replaced a branch by guarded loads */
        first = *source, second = i;
      to[i] = first;
      AT_LENGTH (device = second);
      if (number < 500)
        second = *source;
    }
  return first ^ second;
}

KERNEL void
store (void)
{
  for (int i = 0; i < N; i++)
    if (WANTED (i)) /* => replaced a branch by conditional stores */
      *targets[i] = i;
}

/* TO ends at a guard page, and the last numbers are not wanted.  */
KERNEL int
fill (int *to)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    if (WANTED (i)) /* => replaced a branch by conditional stores */
      to[k++] = i;
  return k;
}

/* Having been read, the pointer must not count as known to be good.  */
KERNEL int
count_nulls (void)
{
  int sum = 0, nulls = 0;
  for (int i = 0; i < N; i++)
    {
      const int *source = sources[i];
      if (WANTED (i)) /* => replaced a branch by guarded loads */
        sum += source[1];
      nulls += !source;
    }
  return sum + nulls;
}

KERNEL long
divide (void)
{
  long sum = 0;
  for (int i = 0; i < N; i++)
    {
      int dividend = large[i], divisor = divisors[i];
      sum += dividend ^ divisor;
      if (WANTED (i)) /* => replaced a branch by selects */
        sum += dividend / divisor;
    }
  return sum;
}

/* If the sum could not overflow, nor the index be too large, the loop would
   have to end early.  */
KERNEL int
overflow (const int *wanted)
{
  static int few[N / 2];
  int mixed = 0;
  for (int i = 0; i < N; i++)
    if (wanted[i]) /* => replaced a branch by conditional stores */
      mixed ^= INT_MAX - N / 2 + i, few[i] = i;
    else
      mixed ^= i;
  return mixed + few[7];
}

KERNEL long
shift (void)
{
  long sum = 0;
  for (int i = 0; i < N; i++)
    {
      int count = counts[i];
      if (count < 20) /* => replaced a branch by conditional stores */
        sum += 3 << count, sum ^= count / 2, large[i] = i;
    }
  return sum;
}

KERNEL int
convert (int *to)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    {
      double real = copies[i] = reals[i];
      if (WANTED (i)) /* => replaced a branch by conditional stores */
        to[k++] = real;
    }
  return k;
}

KERNEL double
add (void)
{
  double sum = -0.0;
  for (int i = 0; i < N; i++)
    {
      double real = copies[i] = reals[i];
      if (WANTED (i)) /* => replaced a branch by selects */
        sum += real;
    }
  return sum;
}

KERNEL int
compare (int *to)
{
  int k = 0;
  for (int i = 0; i < N; i++)
    {
      double real = copies[i] = reals[i];
      if (WANTED (i) && real < 1e9) /* => replaced a branch */
        to[k++] = i;
    }
  return k;
}

/* GCC makes two loops of this.  The inner has so many ways back that the PHIs
   of the outer outgrow their room when the two are fused.  */
KERNEL int
scan (const int *p)
{
  int depth = 0, is_start;
line:
  is_start = 1;
  for (;;)
    {
      switch (*p++)
        {
        case 1:
          continue;
        case 2:
          device = 2;
          goto line;
        case 3:
          if (*p & 1)
            goto line;
          continue;
        case 4:
          device = 4;
          depth += is_start;
          break;
        case 5:
          device = 5, p++;
          continue;
        case 6:
          device = 6, p += 2;
          continue;
        case 7:
          return depth;
        }
      is_start = 0;
    }
}

/* A guard page, with four writable pages before it and a read-only one after. */
static int *
map_pages (void)
{
  char *pages = mmap (NULL, 6 * PAGE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect (pages + 4 * PAGE, PAGE, PROT_NONE);
  mprotect (pages + 5 * PAGE, PAGE, PROT_READ);
  return (int *)(pages + 4 * PAGE);
}

int
main (void)
{
  static const double harmful[] = { NAN, DBL_MAX, INFINITY, -INFINITY, 0.1 };
  static int out[N], early[N];
  int *guard = map_pages (), *read_only = guard + PAGE / sizeof (int);
  int wanted = 0;
  numbers[N - 1] = 999;
  for (int i = 0; i < N; i++)
    {
      wanted += WANTED (i);
      sources[i] = WANTED (i) ? &others[i / 2] : i % 2 ? guard : NULL;
      targets[i] = WANTED (i) ? &out[i] : read_only;
      divisors[i] = WANTED (i) ? others[i] + 1 : -(i % 2);
      large[i] = WANTED (i) ? i * 1000 : INT_MIN;
      counts[i] = WANTED (i) ? others[i] % 20 : others[i] + 32;
      reals[i] = WANTED (i) ? others[i] : harmful[i % 5];
      early[i] = i < N / 2 && WANTED (i);
    }
  store ();
  SHOW (digest (out, sizeof out));
  SHOW (load ());
  SHOW (load_twice (out));
  SHOW (fill (guard - wanted));
  SHOW (count_nulls ());
  SHOW (divide ());
  SHOW (overflow (early));
  SHOW (shift ());
  for (int i = 0; i < N; i++)
    out[i] = i < N - 4 ? numbers[i] % 7 : 7;
  for (int i = 0; i < 4; i++)
    SHOW (scan (out + i));

  feclearexcept (FE_ALL_EXCEPT);
  int converted = convert (out), compared = compare (out);
  double sum = add ();
  int raised = fetestexcept (FE_ALL_EXCEPT);
  SHOW (converted + compared + sum);
  return raised;
}
