/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A leaf whose misses tell which call has led to it.  */
#include "runtime.h"

#define APART __attribute__ ((noipa))

/* Stop the compiler from making the call before this a tail call.  */
#define NO_TAIL() __asm__ volatile ("")

static volatile char fresh[1 << 16][64] __attribute__ ((aligned (64)));

/* Miss once in each of COUNT lines from FIRST on.  */
static APART void
touch (int first, int count)
{
  for (int i = first; i < first + count; i++)
    (void) fresh[i][0];
}

/* Miss COUNT times, in lines that no other use of this has had.  */
#define MISS(count) do { touch (__COUNTER__ * 2048, count); NO_TAIL (); } while (0)
