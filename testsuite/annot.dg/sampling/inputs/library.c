/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A library whose time is in a function that it does not export.  */
static __attribute__ ((noipa)) long
grind (long rounds)
{
  long x = 1;
  for (long i = 0; i < rounds; i++)
    x = (x * 31 + i) ^ (x >> 7);
  return x;
}

long
library_work (long rounds)
{
  return grind (rounds) % 2;
}
