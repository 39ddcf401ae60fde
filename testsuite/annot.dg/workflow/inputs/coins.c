/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Two branches that no predictor can learn.  */
#define KEEP_ABOVE(limit)                                                      \
  int count = 0;                                                               \
  for (int i = 0; i < COUNT; i++)                                              \
    if (coins[i] > limit)                                                      \
      total = total * 3 + 1, count += 2;                                       \
  return count + total

enum { COUNT = 20000 };
unsigned char coins[COUNT];

__attribute__ ((noipa)) int first (unsigned total) { KEEP_ABOVE (127); }
__attribute__ ((noipa)) int second (unsigned total) { KEEP_ABOVE (128); }

int
main (void)
{
  unsigned long state = 1;
  for (int i = 0; i < COUNT; i++)
    coins[i] = (state = state * 6364136223846793005u + 1) >> 56;
  return first (1) + second (1) == 0;
}
