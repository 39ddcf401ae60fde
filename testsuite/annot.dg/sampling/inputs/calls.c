/* SPDX-License-Identifier: GPL-3.0-or-later */
/* At -O2, GCC inlines tiny and not big.  */
#include <stdio.h>

#define TEN(code) code code code code code code code code code code

unsigned
big (unsigned x)
{
  TEN (x = x % 7 ? x * 3 + 1 : x / 7 + (x >> 3);)
  return x % 1001 % 77 % 13;
}

static unsigned
tiny (unsigned x)
{
  return x ^ 5;
}

unsigned
first (unsigned x)
{
  unsigned y = big (x);
  return big (y) + tiny (x);
}

unsigned
odd (unsigned x)
{
  return x ? odd (x / 2) * odd (x / 3) + 1 : big (x);
}

__attribute__ ((optimize ("wrapv"))) unsigned
wrapping (unsigned x)
{
  return big (x) + 1;
}

int
main (int argc, char **argv)
{
  (void)argv;
  printf ("%u\n", first (argc) + first (9) + odd (argc + 4) + wrapping (argc));
}
