/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From GCC 12 on, vzeroupper is a call to the compiler.  It is none to the
   processor.  */
/* { dg-do run } */
/* { dg-require-cpu avx } */
/* { dg-options "-O2 -mavx -fplugin-arg-annot-mode=probe" } */

int
main (void)
{
  for (int i = 0; i < 100; i++)
    __builtin_ia32_vzeroupper ();
  return 0;
}

/* { dg-annot-totals indirect_branches 0 writes 0 reads 1 } */
