/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Code that the optimisers reshape.  Each block that a test asks about has a
   statement with a number of its own, from 7001 on.  */
#include <setjmp.h>

#define APART __attribute__ ((noipa))

int cells[1024], sink;
jmp_buf escape;

APART void
note (int n)
{
  sink += n;
}

APART void
unused (void)
{
  note (7001);
}

/* One copy takes the branch a quarter of the time, and the other never.  */
static inline void
maybe (int flag)
{
  if (flag)
    note (7002);
}

APART void
copies (int i)
{
  maybe (i % 4 == 0);
  maybe (i < 0);
}

APART void
vectorised (void)
{
  for (int i = 0; i < 1024; i++)
    cells[i] += 7003;
}

/* The tails of the first two cases become one.  */
APART void
merged (int i)
{
  if (i % 10 == 0)
    {
      cells[0] = 7004;
      note (1);
      if (sink & 1 << 30)
        note (2);
    }
  else if (i % 10 < 4)
    {
      cells[1] = 7005;
      note (1);
      if (sink & 1 << 30)
        note (2);
    }
  note (3);
}

APART void
leave (int i)
{
  if (i % 5 == 0)
    longjmp (escape, 1);
}

APART void
jumping (int i)
{
  if (setjmp (escape))
    note (7006);
  else
    {
      leave (i);
      note (7007);
    }
}

int
main (void)
{
  for (int i = 0; i < 1000; i++)
    {
      copies (i);
      merged (i);
      jumping (i);
    }
  for (int i = 0; i < 3; i++)
    vectorised ();
  __builtin_printf ("%d %d\n", sink, cells[5]);
  return 0;
}
