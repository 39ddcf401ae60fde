/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Under -fipa-ra a caller keeps values in the call-clobbered registers that
   its callee does not change.  In the callee they look dead.  */
/* { dg-do run } */
/* { dg-options "-O2 -fipa-ra -fplugin-arg-annot-mode=probe" } */

volatile int cell;

static __attribute__ ((noinline)) void
leaf (void)
{
  cell = 1; /* { dg-annot-expect writes 300 } */
}

static __attribute__ ((noinline)) void
middle (void)
{
  leaf ();
  leaf ();
  cell = 2; /* { dg-annot-expect writes 100 } */
}

#define EACH(X) X (a) X (b) X (c) X (d) X (e) X (f) X (g) X (h) X (i) X (j) X (k) X (l) X (m)
#define DECLARE(v) long v = ++number;
#define HOLD(v) , "+r"(v)
#define CHECK(v) wrong |= v != ++number;

int
main (void)
{
  int number = 0, wrong = 0;
  EACH (DECLARE)
  for (int turn = 0; turn < 100; turn++)
    {
      asm volatile ("" : "+r"(turn) EACH (HOLD));
      leaf ();
      middle ();
    }
  number = 0;
  EACH (CHECK)
  return wrong;
}
