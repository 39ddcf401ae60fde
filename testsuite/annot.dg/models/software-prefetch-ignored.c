/* SPDX-License-Identifier: GPL-3.0-or-later */
/* As in Cachegrind, a prefetch brings nothing in.  */
/* { dg-do run } */
/* { dg-options "-O1 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=cachegrind" } */

volatile char lines[104][64] __attribute__ ((aligned (64)));

int
main (void)
{
  for (int i = 0; i < 100; i++)
    {
      __builtin_prefetch ((char *) lines[i + 4]); /* { dg-annot-expect prefetches 100 d1_misses 0 } */
      lines[i][0]; /* { dg-annot-expect d1_misses 100 } */
    }
  return 0;
}
