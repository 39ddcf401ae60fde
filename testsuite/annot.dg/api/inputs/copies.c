/* SPDX-License-Identifier: GPL-3.0-or-later */

static inline int
load (volatile int *p)
{
  return *p;
}

/* This is cloned for its constant argument, and the clone's loop unrolled.  */
static int __attribute__ ((noinline))
sum (volatile int *p, int n)
{
  int total = 0;
  for (int i = 0; i < n; i++)
    total += *p;
  return total;
}

int
top (volatile int *p)
{
  return load (p) + sum (p, 2);
}
