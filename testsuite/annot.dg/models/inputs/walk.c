/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Usage: STRIDE COUNT ROUNDS
   Reads COUNT bytes that are STRIDE apart, ROUNDS times over.  */
#include <stdlib.h>

#define HALF (64 << 20)

static volatile char bytes[2 * HALF] __attribute__ ((aligned (4096)));

/* Its code fits in one line, so the load is never what misses I1.  */
static __attribute__ ((noipa, aligned (64))) void
walk (long stride, long count, long rounds)
{
  do
    {
      volatile char *byte = bytes + HALF;
      long left = count;
      do
        *byte, byte += stride;
      while (--left);
    }
  while (--rounds);
}

int
main (int argc, char **argv)
{
  walk (atol (argv[1]), atol (argv[2]), atol (argv[3]));
  return 0;
}
