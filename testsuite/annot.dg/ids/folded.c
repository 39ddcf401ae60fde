/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A load that becomes an operand of another statement's instruction is still
   charged to its own statement, also if it reads a plain variable.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

int bias;

__attribute__ ((noipa)) int
add (int sum, int *p)
{
  int value = *p; /* { dg-annot-expect reads 1 } */
  return sum + value;
}

__attribute__ ((noipa)) int
add_bias (int sum, int *p)
{
  int before = bias; /* { dg-annot-expect reads 1 } */
  sum += before;
  *p = sum;
  int after = bias; /* { dg-annot-expect reads 1 } */
  return sum ^ after;
}

int
main (void)
{
  int cell = 0;
  return add_bias (add (0, &cell), &cell);
}
