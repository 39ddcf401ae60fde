/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A repeated string instruction is a loop, with a branch for each element and
   one more to leave.  */
/* { dg-do run } */
/* { dg-options "-Os -minline-all-stringops -fplugin-arg-annot-mode=probe -save-temps" } */
/* { dg-annot-options "machine=cachegrind" } */

#include <string.h>

#define BYTES 640000
char one[BYTES] __attribute__ ((aligned (64)));
char other[BYTES] __attribute__ ((aligned (64)));

#define APART static __attribute__ ((noipa))

APART void
fill (char *to, size_t bytes)
{
  memset (to, 'x', bytes); /* { dg-annot-expect reads 0 writes 640000 d1_misses 10000 branches 640002 } */
}

APART void
copy (char *to, const char *from, size_t bytes)
{
  memcpy (to, from, bytes); /* { dg-annot-expect reads 640000 writes 640000 d1_misses 20000 branches 640001 } */
}

/* This stops after 101 bytes.  */
APART int
compare (const char *a, const char *b)
{
  return memcmp (a, b, 1000); /* { dg-annot-expect reads 202 writes 0 } */
}

int
main (void)
{
  fill (one, BYTES);
  fill (one, 0);
  copy (other, one, BYTES);
  other[100] = 0;
  return compare (one, other) <= 0;
}

/* { dg-final { scan-file-times a-repeats.s "^\trepz? (stosb|movsb|cmpsb)" 3 } } */
