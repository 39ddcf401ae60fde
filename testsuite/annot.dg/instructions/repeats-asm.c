/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An asm statement that holds one repeated string instruction counts as the
   compiler's own do, however it is spelled.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

short one[100], other[100];

/* Run TEXT on at most COUNT elements; the value is how many are left.  */
#define REPEAT(text, to, from, count, value) \
  ({ \
    void *di = to, *si = from; \
    long cx = count; \
    asm volatile (text : "+D"(di), "+S"(si), "+c"(cx) : "a"(value) : "memory"); \
    cx; \
  })

int
main (void)
{
  REPEAT ("cld\n\trep\n\tstosw", one, 0, 100, 0x101); /* { dg-annot-expect reads 0 writes 100 } */
  REPEAT ("rep; movsl", other, one, 50, 0); /* { dg-annot-expect reads 50 writes 50 } */

  /* Only the high byte of the element differs.  */
  other[40] = 0x001;
  long left = REPEAT ("repe cmpsw", one, other, 100, 0); /* { dg-annot-expect reads 82 } */
  left += REPEAT ("REPNE SCASW", other, 0, 100, 1); /* { dg-annot-expect reads 41 } */
  left += REPEAT ("repnz scasb", other, 0, 100, 0); /* { dg-annot-expect reads 82 } */
  left += REPEAT ("repnz scasb", other, 0, 10, 0); /* { dg-annot-expect reads 10 } */

  /* This is no string instruction.  */
  REPEAT ("rep; nop", one, other, 5, 0); /* { dg-annot-expect reads 0 branches 0 } */
  return left != 59 + 59 + 18;
}
