/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Two loops that GCC would unroll.  Only the end of the first is hard to
   predict.  */
#include "data.h"

KERNEL void
count_to (int length, int fixed_length)
{
  for (int i = 0; i < length; i++)
    device = i;
  for (int i = 0; i < fixed_length; i++)
    device = i;
}

int
main (void)
{
  for (int i = 0; i < N; i++)
    count_to (16 + numbers[i] % 8, 100);
  return 0;
}
