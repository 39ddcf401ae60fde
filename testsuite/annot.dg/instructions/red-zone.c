/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A leaf function has all fifteen registers and the flags live at a load that
   misses, with its red zone nearly empty, then half full, then full.  The
   probe must save whatever it uses and harm none of that, nor may the drains
   that so many misses cause.  */
/* { dg-do run } */
/* { dg-options "-O2 -fno-schedule-insns2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=cachegrind" } */

#define LINES 20000
#define EACH(X) X (a) X (b) X (c) X (d) X (e) X (f) X (g) X (h) X (i) X (j) X (k) X (l) X (m)
#define DECLARE(v) long v = ++number;
#define HOLD(v) , "+r"(v)
#define CHECK(v) wrong |= v != ++number;

struct line { long value, rest[7]; } lines[3][LINES] __attribute__ ((aligned (64)));

/* The first asm makes the load's address, so the probe cannot move above it.
   The carry that it sets is first used after the load.  */
#define SQUEEZE(name, words) \
  static __attribute__ ((noipa)) int \
  name (volatile long *place) \
  { \
    volatile long zone[words]; \
    for (int n = 0; n < words; n++) \
      zone[n] = n; \
    long number = 0, value; \
    char carried; \
    EACH (DECLARE) \
    asm volatile ("stc" : "=@ccc"(carried), "+r"(place) EACH (HOLD)); \
    value = *place; \
    if (!carried) \
      return 1; \
    asm volatile ("" : "+r"(place), "+r"(value) EACH (HOLD)); \
    int wrong = value != 0; \
    number = 0; \
    EACH (CHECK) \
    for (int n = 0; n < words; n++) \
      wrong |= zone[n] != n; \
    return wrong; \
  }

/* Each call reads the line, then the zone.  */
SQUEEZE (empty, 1) /* { dg-annot-expect kind load reads 40000 d1_misses 20000 } */
SQUEEZE (half, 10) /* { dg-annot-expect kind load reads 220000 d1_misses 20000 } */
SQUEEZE (full, 15) /* { dg-annot-expect kind load reads 320000 d1_misses 20000 } */

int
main (void)
{
  int wrong = 0;
  for (int n = 0; n < LINES; n++)
    wrong |= empty (&lines[0][n].value) | half (&lines[1][n].value)
             | full (&lines[2][n].value);
  return wrong;
}
