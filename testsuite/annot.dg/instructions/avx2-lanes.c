/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A gather or a masked move makes one access for each active lane.  An idle
   lane's address may be anything.  */
/* { dg-do run } */
/* { dg-require-cpu avx2 } */
/* { dg-options "-O2 -mavx2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=cachegrind" } */

#include <immintrin.h>

/* A row is a line, and each function below has rows of its own.  */
int rows[64][16] __attribute__ ((aligned (64)));

#define APART static __attribute__ ((noipa))

/* Eight rows, all before the base.  */
APART __m256i
gather (int *base, __m256i indexes)
{
  return _mm256_i32gather_epi32 (base, indexes, 4); /* { dg-annot-expect reads 8 d1_misses 8 } */
}

/* Three lanes in two rows, then no lane.  */
APART __m256i
gather_some (int *base, __m256i indexes, __m256i mask)
{
  return _mm256_mask_i32gather_epi32 (mask, base, indexes, mask, 8); /* { dg-annot-expect reads 3 d1_misses 2 predicates 2 squashes 1 } */
}

/* Two indexes fill half of the result.  */
APART __m128i
gather_by_wide (int *base, __m128i indexes)
{
  return _mm_i64gather_epi32 (base, indexes, 1); /* { dg-annot-expect reads 2 d1_misses 2 } */
}

/* Half of the indexes fill the result.  */
APART __m128d
gather_wide (double *base, __m128i indexes)
{
  return _mm_i32gather_pd (base, indexes, 8); /* { dg-annot-expect reads 2 d1_misses 2 } */
}

/* The vector crosses into a second row, where only idle lanes lie.  */
APART __m256i
load_some (int *from, __m256i mask)
{
  return _mm256_maskload_epi32 (from, mask); /* { dg-annot-expect reads 3 d1_misses 1 } */
}

APART void
store_some (int *to, __m256i mask)
{
  _mm256_maskstore_epi32 (to, mask, _mm256_setzero_si256 ()); /* { dg-annot-expect reads 0 writes 3 d1_misses 1 } */
}

APART void
store_bytes (char *to, __m128i mask)
{
  _mm_maskmoveu_si128 (_mm_setzero_si128 (), mask, to); /* { dg-annot-expect reads 0 writes 12 d1_misses 1 } */
}

int
main (void)
{
  const int far = 1 << 30;
  __m256i three = _mm256_setr_epi32 (-1, 1, -1, -1, 0, 0, 0, 0);
  __m256i some = _mm256_setr_epi32 (0, far, 1, 8, far, far, far, far);

  __m256i got = gather (rows[8], _mm256_setr_epi32 (-16, -32, -48, -64, -80, -96, -112, -128));
  gather_some (rows[10], some, three);
  gather_some (0, some, _mm256_setzero_si256 ());
  gather_by_wide (0, _mm_set_epi64x ((long)rows[20], (long)rows[21]));
  gather_wide ((double *)rows[30], _mm_setr_epi32 (0, 8, 16, 24));
  load_some (&rows[40][12], three);
  store_some (&rows[50][12], three);
  store_bytes ((char *)rows[60], _mm_setr_epi32 (-1, 1, -1, -1));
  return !_mm256_testz_si256 (got, got);
}
