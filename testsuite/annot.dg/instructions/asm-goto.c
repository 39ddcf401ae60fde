/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Both ways out of an asm goto are counted: of 0 to 29, ten are below 10.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

volatile int jumped, fell, rounds;

int
main (void)
{
  for (int i = 0; i < 30; i++)
    {
      int twice;
      asm goto ("leal (%1,%1),%0; cmpl $10,%1; jl %l[low]" : "=&r"(twice) : "r"(i) : : low);
      fell = twice; /* { dg-annot-expect writes 20 } */
      continue;
    low:
      jumped = twice; /* { dg-annot-expect writes 10 } */
    }

  /* A loop that only the asm closes, longer than the control stream.  */
  int left = 100000;
again:
  rounds = left; /* { dg-annot-expect writes 100000 } */
  asm goto ("decl %0; jnz %l[again]" : "+r"(left) : : : again);
  return !(fell == 58 && jumped == 18);
}
