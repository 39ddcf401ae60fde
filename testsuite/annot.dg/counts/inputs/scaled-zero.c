/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The arm runs once, so its share in the rarer inlined copy rounds to zero.  */

#include <stdio.h>

int values[1000];

static int
total (int n)
{
  int sum = 0;
  for (int i = 0; i < n; i++)
    if (values[i] == 7)
      sum += values[i] * n + 5;
  return sum;
}

__attribute__ ((noipa)) static int
both (int n)
{
  int sum = total (n);
  if (n % 5 == 0)
    sum += total (n - 1);
  return sum;
}

int
main (void)
{
  values[999] = 7;
  int sum = 0;
  for (int n = 1; n <= 1000; n++)
    sum += both (n);
  printf ("%d\n", sum);
}
