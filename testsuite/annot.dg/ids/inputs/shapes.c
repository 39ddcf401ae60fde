/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loops, a switch, inlining, a nested function and a local static.  */

static int
weigh (int kind)
{
  switch (kind)
    {
    case 0:
      return 3;
    case 7:
      return 11;
    default:
      return kind / 2;
    }
}

int
total (const int *kinds, int n)
{
  static int calls;
  int sum = calls++;
  __attribute__ ((noinline)) void add (int weight) { sum += weight; }
  for (int i = 0; i < n; i++)
    add (weigh (kinds[i]));
  return sum;
}

void
scale (float *restrict to, const float *from, int n)
{
  while (n-- > 0)
    *to++ = *from++ * 3;
}
