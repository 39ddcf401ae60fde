/* SPDX-License-Identifier: GPL-3.0-or-later */
/* 1024 bytes are 128 words for rep movsq and rep stosq.  */
/* { dg-do run } */
/* { dg-options "-O2 -mstringop-strategy=rep_8byte -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=cachegrind" } */

struct kilobyte { long words[128]; } __attribute__ ((aligned (64))) one, other;

int
main (void)
{
  one = (struct kilobyte){}; /* { dg-annot-expect reads 0 writes 128 d1_misses 16 } */
  asm volatile ("" : : : "memory");
  other = one; /* { dg-annot-expect reads 128 writes 128 d1_misses 16 } */
  return 0;
}
