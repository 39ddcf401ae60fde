/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Under a mask register too, an access is made for each active lane.  MASK has
   five of them, all in the low byte.  avx512-text.exp looks at these probes
   on any processor.  */
/* { dg-do run } */
/* { dg-require-cpu avx512bw } */
/* { dg-options "-O2 -mavx512bw -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=cachegrind" } */

#include <immintrin.h>

#define MASK 0xb5

/* A row is a line, and each function below has rows of its own.  */
int rows[128][16] __attribute__ ((aligned (64)));

#define APART static __attribute__ ((noipa))

APART __m512i
gather (int *base, __m512i indexes, __mmask16 mask)
{
  return _mm512_mask_i32gather_epi32 (indexes, mask, indexes, base, 4); /* { dg-annot-expect reads 5 d1_misses 5 predicates 2 squashes 1 } */
}

APART void
scatter (int *base, __m512i indexes, __mmask8 mask)
{
  _mm512_mask_i64scatter_epi32 (base, mask, indexes, _mm256_setzero_si256 (), 8); /* { dg-annot-expect reads 0 writes 5 d1_misses 5 } */
}

APART __m512i
load_bytes (void *from, __mmask64 mask)
{
  return _mm512_maskz_loadu_epi8 (mask, from); /* { dg-annot-expect reads 5 d1_misses 1 } */
}

APART void
store (int *to, __m512i value, __mmask16 mask)
{
  _mm512_mask_storeu_epi32 (to, mask, value); /* { dg-annot-expect reads 0 writes 5 d1_misses 2 } */
}

/* Five lanes that lie together fit in what is left of the row.  */
APART void
compress (int *to, __m512i value, __mmask16 mask)
{
  _mm512_mask_compressstoreu_epi32 (to, mask, value); /* { dg-annot-expect reads 0 writes 5 d1_misses 1 } */
}

APART __m512i
expand (int *from, __mmask16 mask)
{
  return _mm512_maskz_expandloadu_epi32 (mask, from); /* { dg-annot-expect reads 5 d1_misses 1 } */
}

/* Only the lowest bit of the mask matters.  */
APART __m128
load_scalar (float *from, __mmask8 mask)
{
  return _mm_maskz_load_ss (mask, from); /* { dg-annot-expect reads 1 } */
}

APART void
store_scalar (double *to, __m128d value, __mmask8 mask)
{
  _mm_mask_store_sd (to, mask, value); /* { dg-annot-expect reads 0 writes 1 } */
}

APART __m512i
add (__m512i a, __m512i b, __mmask16 mask)
{
  return _mm512_mask_add_epi32 (a, mask, a, b); /* { dg-annot-expect predicates 2 squashes 1 } */
}

int
main (void)
{
  __m512i narrow = _mm512_setr_epi32 (0, 16, 32, 48, 64, 80, 96, 112, 0, 0, 0, 0, 0, 0, 0, 0);
  __m512i wide = _mm512_setr_epi64 (0, 8, 16, 24, 32, 40, 48, 56);
  gather (rows[0], narrow, MASK);
  gather (0, narrow, 0);
  scatter (rows[20], wide, MASK);
  load_bytes (rows[40], (__mmask64)MASK << 40);
  store (&rows[50][11], wide, MASK);
  compress (&rows[60][11], wide, MASK);
  expand (&rows[70][11], MASK);
  for (int mask = MASK; mask <= MASK + 1; mask++)
    {
      load_scalar ((float *)rows[80], mask);
      store_scalar ((double *)rows[90], _mm_setzero_pd (), mask);
    }
  add (wide, wide, MASK);
  add (wide, wide, 0);
  return 0;
}
