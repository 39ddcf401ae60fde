/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each inlined copy of a load has its own misses: one caller stays in a line,
   and the other takes a new one each time.  */
/* { dg-do run } */
/* { dg-options "-O2 -fno-unroll-loops -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=generic" } */

volatile char near[64] __attribute__ ((aligned (64)));
volatile char far[1000 * 256];

static inline char
get (volatile char *table, int index)
{
  return table[index]; /* { dg-annot-expect kind load sites 2 reads 2000 d1_misses 1001 } */
}

static __attribute__ ((noipa)) void
hits (void)
{
  for (int i = 0; i < 1000; i++)
    get (near, i % 64);
}
/* { dg-annot-totals caller hits reads 1000 d1_misses 1 l2_misses 1 } */

static __attribute__ ((noipa)) void
misses (void)
{
  for (int i = 0; i < 1000; i++)
    get (far, i * 256);
}
/* { dg-annot-totals caller misses reads 1000 d1_misses 1000 l2_misses 1000 } */

int
main (void)
{
  hits ();
  misses ();
  return 0;
}

/* { dg-final { scan-file-times fast.annot {^\d+ dmr i 10$} 1 } } */
/* { dg-final { scan-file-times fast.annot {^\d+ stride:256 i 999$} 1 } } */
