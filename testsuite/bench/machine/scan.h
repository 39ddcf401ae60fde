/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads each word of 256 MB once, taking the lines in a given order.  */
#ifndef SCAN_H
#define SCAN_H
#include "../kernels/kernel.h"

enum
{
  LINE_BYTES = 64,
  LINE_WORDS = LINE_BYTES / sizeof (uint64_t),
  LINE_BITS = 22,
  LINES = 1 << LINE_BITS
};

static volatile uint64_t words[LINES][LINE_WORDS]
    __attribute__ ((aligned (LINE_BYTES)));

/* The program's permutation of the lines.  */
static inline uint32_t line_at (uint32_t step);

static uint64_t
scan (void)
{
  uint64_t sum = 0;
  for (uint32_t step = 0; step < LINES; step++)
    for (int word = 0; word < LINE_WORDS; word++)
      sum += words[line_at (step)][word];
  return sum;
}
#endif
