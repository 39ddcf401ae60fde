/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Goes 10 times round a loop of 257 lines: 16K of no-ops, and a few bytes on
   either side of them.  */
static __attribute__ ((noipa, aligned (128))) void
spin (int rounds)
{
  do
    __asm__ volatile (".fill 16384, 1, 0x90");
  while (--rounds);
}

/* Aligned, so as not to share a line with the loop.  */
__attribute__ ((aligned (128))) int
main (void)
{
  spin (10);
  return 0;
}
