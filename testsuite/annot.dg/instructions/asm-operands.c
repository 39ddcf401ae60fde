/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An asm statement touches its memory operands, unless it is empty.  Its
   flags, its jumps and its padding survive the probes around it.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

int cells[4];
volatile int seen;

int
main (void)
{
  int sum = 0, zeros = 0;
  for (int i = 0; i < 10; i++)
    {
      int is_zero;
      asm volatile ("movl %1,%0" : "=m"(cells[0]) : "r"(i)); /* { dg-annot-expect reads 0 writes 10 } */
      asm volatile ("addl %1,%0" : "+r"(sum) : "m"(cells[0])); /* { dg-annot-expect reads 10 writes 0 } */
      asm volatile ("incl %0" : "+m"(cells[1])); /* { dg-annot-expect reads 10 writes 0 } */
      asm volatile ("movl %2,%0; movl %0,%1" : "=&r"(is_zero), "=m"(cells[2]) : "m"(cells[1])); /* { dg-annot-expect reads 10 writes 10 } */
      asm volatile ("jmp 1f; .p2align 6; .skip 200; 1: cmpl $0,%1" : "=@ccz"(is_zero) : "m"(cells[0])); /* { dg-annot-expect reads 10 } */
      seen = i; /* { dg-annot-expect writes 10 } */
      zeros += is_zero;
      asm volatile ("" : "+m"(cells[3]));
    }
  return !(sum == 45 && zeros == 1 && cells[2] == 10);
}

/* Besides the above, the return and the two operands of the last line.  */
/* { dg-annot-totals reads 41..42 writes 30 } */
