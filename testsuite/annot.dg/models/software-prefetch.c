/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A prefetch takes the misses of the load that follows it, and waits for none.
   It runs 4 lines ahead, so the load still misses the first 4: 4 * (250 + 30)
   cycles.  */
/* { dg-do run } */
/* { dg-options "-O1 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=generic" } */

volatile char pages[104][4096] __attribute__ ((aligned (4096)));

static __attribute__ ((noipa, aligned (64))) void
walk (volatile char (*page)[4096])
{
  for (int i = 0; i < 100; i++, page++)
    {
      __builtin_prefetch ((char *) page[4]); /* { dg-annot-expect prefetches 100 d1_misses 100 ll_misses 100 stall_cycles 0 } */
      (*page)[0]; /* { dg-annot-expect reads 100 d1_misses 4 stall_cycles 1120 } */
    }
}

int
main (void)
{
  walk (pages);
  return 0;
}

/* { dg-final { scan-file-times fast.annot {^\d{1,9} dmr i 10000$} 1 } } */
/* { dg-final { scan-file-times fast.annot {^\d+ dmr i 400$} 1 } } */
