/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Macros that write a great deal of code.  */
#ifndef REPEAT_H
#define REPEAT_H

#include "../kernels/kernel.h"

/* Each calls X (N) for numbers N made by adding hex digits to the prefix P.  */
/* clang-format off */
#define REPEAT_4(X, p, i, j, k, l) X (p##i) X (p##j) X (p##k) X (p##l)
#define REPEAT_16(X, p)                                                        \
  REPEAT_4 (X, p, 0, 1, 2, 3) REPEAT_4 (X, p, 4, 5, 6, 7)                      \
  REPEAT_4 (X, p, 8, 9, a, b) REPEAT_4 (X, p, c, d, e, f)
#define REPEAT_64(X, p, i, j, k, l)                                            \
  REPEAT_16 (X, p##i) REPEAT_16 (X, p##j)                                      \
  REPEAT_16 (X, p##k) REPEAT_16 (X, p##l)
#define REPEAT_256(X, p)                                                       \
  REPEAT_64 (X, p, 0, 1, 2, 3) REPEAT_64 (X, p, 4, 5, 6, 7)                    \
  REPEAT_64 (X, p, 8, 9, a, b) REPEAT_64 (X, p, c, d, e, f)

/* X (N) for N from 0 to 1023.  */
#define REPEAT_1024(X)                                                         \
  REPEAT_256 (X, 0x0) REPEAT_256 (X, 0x1)                                      \
  REPEAT_256 (X, 0x2) REPEAT_256 (X, 0x3)
/* clang-format on */

/* Scramble VALUE with about 80 bytes of code that differ for each N, reading
   and writing one of the CELLS, whose count is MASK + 1.  */
static inline __attribute__ ((always_inline)) uint64_t
scramble (uint64_t value, uint64_t n, uint64_t *cells, size_t mask)
{
  value = (value ^ (value >> 29)) * (0x9e3779b97f4a7c15u + 2 * n);
  value = (value ^ (value >> 31)) * (0xbf58476d1ce4e5b9u + 4 * n);
  uint64_t *cell = &cells[(value >> 32) & mask];
  value += *cell;
  *cell = value ^ n;
  return value;
}

#endif
