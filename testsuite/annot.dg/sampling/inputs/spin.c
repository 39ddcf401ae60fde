/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Nearly all of the time goes on line 11, in mix, inlined in step.  */
#include <stdio.h>
#include <stdlib.h>

static inline __attribute__ ((always_inline)) unsigned
mix (unsigned x, unsigned divisor)
{
  /* A label on the first instruction of a line, for tests to sample at.  */
  __asm__ volatile ("in_mix: nop");
  return x / divisor + x % (divisor + 2) * 2654435761U;
}

__attribute__ ((noinline)) unsigned
step (unsigned x, unsigned divisor)
{
  return mix (x, divisor) + 1;
}

/* It ends in a jump, and so has no frame.  */
__attribute__ ((noinline)) unsigned
forward (unsigned x, unsigned divisor)
{
  return step (x + 1, divisor);
}

int
main (int argc, char **argv)
{
  unsigned x = 1;
  for (long i = atol (argv[1]); i > 0; i--)
    x = forward (x, (unsigned)argc + 5);
  printf ("%s\n", x ? "done" : "zero");
  return 3;
}
