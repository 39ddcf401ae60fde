/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The hardware prefetcher covers a scan in which every miss spans two lines.
   The first read misses both of its lines, and each of the others one.  */
/* { dg-do run } */
/* { dg-options "-O1 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=generic" } */

typedef volatile long unaligned __attribute__ ((aligned (1), may_alias));

char bytes[1001 * 64] __attribute__ ((aligned (4096)));

int
main (void)
{
  for (int i = 0; i < 1000; i++)
    *(unaligned *) (bytes + 64 * i + 60); /* { dg-annot-expect reads 1000 d1_misses 1000 l2_misses 2 } */
  return 0;
}
