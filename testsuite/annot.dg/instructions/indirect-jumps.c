/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A computed goto, a jump table and a call through memory are one indirect
   branch each, and whatever they reach is counted.  Cachegrind's predictor
   expects the last target, so it is wrong whenever the target changes.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=cachegrind" } */

volatile int a, b, c, d, e;

#define APART static __attribute__ ((noipa))

APART void
computed (int way)
{
  static const void *const places[] = { &&first, &&second };
  goto *places[way]; /* { dg-annot-expect indirect_branches 100 indirect_mispredicts 2 } */
first:
  a = 1; /* { dg-annot-expect writes 30 } */
second:
  b = 1; /* { dg-annot-expect writes 100 } */
}

APART void
tabled (int way)
{
  switch (way) /* { dg-annot-expect indirect_branches 100 indirect_mispredicts 100 } */
    {
    case 0: a = 2; /* { dg-annot-expect writes 20 } */
    case 1: b = 2; break; /* { dg-annot-expect writes 40 } */
    case 2: c = 2; break; /* { dg-annot-expect writes 20 } */
    case 3: d = 2; break; /* { dg-annot-expect writes 20 } */
    case 4: e = 2; break; /* { dg-annot-expect writes 20 } */
    }
}

APART void
called (void)
{
  a = 3; /* { dg-annot-expect writes 100 } */
}

APART void
call (void (**function) (void))
{
  (*function) (); /* { dg-annot-expect reads 100 indirect_branches 100 indirect_mispredicts 1 } */
}

int
main (void)
{
  static void (*pointer) (void) = called;
  for (int i = 0; i < 100; i++)
    {
      computed (i >= 30);
      tabled (i % 5);
      call (&pointer);
    }
  return 0;
}
