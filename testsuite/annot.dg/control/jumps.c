/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A statement after a call counts as often as the call returns: never, or more
   than once.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "static" } */

#include "../inputs/runtime.h"
#include <ucontext.h>

static jmp_buf landing;
static void *builtin_landing[5];

static __attribute__ ((noipa)) void
descend (int depth)
{
  (void) cell; /* { dg-annot-expect reads 50 } */
  if (depth)
    descend (depth - 1);
  else
    longjmp (landing, 1);
  (void) cell;
  CHECK (!"reached");
}

static int
compare_or_leave (const void *a, const void *b)
{
  longjmp (landing, 1);
}

static __attribute__ ((noipa)) void
leave_by_builtin (void)
{
  __builtin_longjmp (builtin_landing, 1);
}

static __attribute__ ((noipa)) void
land_by_builtin (void)
{
  if (__builtin_setjmp (builtin_landing))
    (void) cell; /* { dg-annot-expect reads 1 } */
  else
    leave_by_builtin ();
}

int
main (void)
{
  static volatile int jumps;
  setjmp (landing);
  (void) cell; /* { dg-annot-expect reads 12 } */
  if (jumps++ < 10)
    descend (4);
  if (jumps == 11)
    qsort ((int[]){ 2, 1 }, 2, sizeof (int), compare_or_leave);

  ucontext_t again;
  getcontext (&again);
  (void) cell; /* { dg-annot-expect reads 9 } */
  if (jumps++ < 20)
    setcontext (&again);
  land_by_builtin ();
}
