/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Many shapes of code, with counts that no option of the compiler changes.
   options.exp finds each line by the word in its comment.  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

volatile int cells[64];
__thread volatile int own[64];
char one[640] __attribute__ ((aligned (64)));
char other[640] __attribute__ ((aligned (64)));

#define APART static __attribute__ ((noipa))

APART __attribute__ ((cold)) void
complain (int n)
{
  printf ("rare %d\n", n);
}

APART int
step (int n)
{
  if (n % 25 == 0)
    {
      complain (n);
      cells[0] = n; /* cold */
      complain (-n);
    }
  switch (n % 5)
    {
    case 0: return cells[1] + 3;
    case 1: return cells[2] = n; /* table */
    case 2: return cells[3] - n;
    case 3: return cells[4] ^ 7;
    case 4: return cells[5] | n;
    }
  return 0;
}

/* A frame of several pages, and one whose size varies.  */
APART int
descend (int depth)
{
  volatile char fixed[20000], varying[depth * 1000 + 1];
  varying[0] = fixed[depth] = depth;
  own[depth] = depth; /* thread */
  return depth ? descend (depth - 1) + fixed[depth] + varying[0] : 0;
}

APART void
copy (char *to, char *from, size_t bytes)
{
  memmove (to, from, bytes); /* library */
}

int
main (void)
{
  int (*volatile stepper) (int) = step;
  long double sum = 0;
  for (int n = 0; n < 100; n++)
    {
      cells[n % 64] = n; /* loop */
      sum += stepper (n) / 3.0L;
    }
  copy (one, other, sizeof one);
  printf ("%Lf %d\n", sum, descend (9));
  return 0;
}
