/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The two copies of an unrolled load add up to one site.  Each has a stride of
   two steps, and a first miss with no distance.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=generic" } */

volatile char far[1000 * 256];

int
main (void)
{
#pragma GCC unroll 2
  for (int i = 0; i < 1000; i++)
    far[i * 256]; /* { dg-annot-expect kind load sites 1 reads 1000 d1_misses 1000 } */
  return 0;
}

/* { dg-final { scan-file-times fast.annot {^\d+ stride:512 i 998$} 1 } } */
