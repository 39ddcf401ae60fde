/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Branches that the optimisers rebuild keep their statements.  */
/* { dg-do run } */
/* { dg-options "-O2 -ftree-vectorize -fplugin-arg-annot-mode=probe" } */

int cells[1024];

/* 1024 ints in vectors of 4 make 256 iterations.  */
__attribute__ ((noipa)) void
vectorised (void)
{
  for (int i = 0; i < 1024; i++) /* { dg-annot-expect branches 256 } */
    cells[i]++;
}

__attribute__ ((noipa)) int
interpret (const char *code)
{
  static void *const labels[] = { &&stop, &&increment };
  int sum = 0;
  goto *labels[(int)*code++]; /* { dg-annot-expect indirect_branches 1 } */
increment:
  sum++;
  goto *labels[(int)*code++]; /* { dg-annot-expect indirect_branches 3 } */
stop:
  return sum;
}

/* The chain becomes a switch, and that a test of one bit.  */
__attribute__ ((noipa)) void
classify (int c)
{
  if (c == 1 || c == 5 || c == 9 || c == 17 || c == 30) /* { dg-annot-expect branches 2 } */
    vectorised ();
}

int
main (void)
{
  classify (9);
  return interpret ("\1\1\1") - 3;
}
