/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Accesses that the optimisers rebuild keep their statements.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

struct box
{
  long value;
};

/* The load moves ahead of the loop and the store behind it.  */
__attribute__ ((noipa)) void
moved (struct box *box, int n)
{
  for (int i = 0; i < n; i++)
    box->value = box->value * 3 + i; /* { dg-annot-expect reads 1 writes 1 } */
}

/* The two stores become one.  */
__attribute__ ((noipa)) void
merged (long *p, long a, long b)
{
  if (a < b) *p = a * 5; else *p = b + 7; /* { dg-annot-expect writes 1 } */
}

static inline long
open_box (struct box box)
{
  return box.value;
}

/* The inliner makes the copy.  */
__attribute__ ((noipa)) long
passed (struct box *box)
{
  return open_box (*box); /* { dg-annot-expect reads 1 } */
}

int
main (void)
{
  struct box box = { 0 };
  moved (&box, 10);
  merged (&box.value, 0, 1);
  return passed (&box);
}
