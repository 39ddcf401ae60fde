/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A prefetch is no read, and cannot fault.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

int
main (void)
{
  for (long address = 0; address < 6400; address += 64)
    __builtin_prefetch ((void *)address); /* { dg-annot-expect prefetches 100 reads 0 } */
  return 0;
}
