/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A conditional move is no branch.  It is squashed when it moves nothing.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

#define APART static __attribute__ ((noipa))

/* The maximum of 1, 0, 0, 0, 2, 0, 0, 0... grows 25 times.  */
APART long
largest (const long *values, int count)
{
  long best = 0;
  for (int i = 0; i < count; i++)
    best = values[i] > best ? values[i] : best; /* { dg-annot-expect predicates 100 squashes 75 branches 0 } */
  return best;
}

/* An unordered comparison, on the x87.  */
APART long double
choose (long double a, long double b)
{
  return __builtin_isless (a, b) ? a : b; /* { dg-annot-expect predicates 2 squashes 1 branches 0 } */
}

long values[100];

int
main (void)
{
  for (int i = 0; i < 25; i++)
    values[4 * i] = i + 1;
  return !(largest (values, 100) == 25 && choose (1, 2) == 1
           && choose (__builtin_nanl (""), 2) == 2);
}
