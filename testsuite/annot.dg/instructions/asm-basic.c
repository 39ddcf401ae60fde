/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Old code passes values from one asm to the next in a register that the
   compiler takes to be dead.  Probes in between must leave it alone.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

int first, second;

int
main (void)
{
  asm ("movl $7,%eax; movl $8,%ecx");
  asm volatile ("movl %%eax,%0" : "=m"(first)); /* { dg-annot-expect writes 1 } */
  asm volatile ("movl %%ecx,%0" : "=m"(second)); /* { dg-annot-expect writes 1 } */
  return !(first == 7 && second == 8);
}
