/* SPDX-License-Identifier: GPL-3.0-or-later */
/* GCC inlines the test of `maybe', and makes a function of the rest.  */
volatile int sink;

#define FOUR_TIMES(statement) statement, statement, statement, statement

static void
maybe (int flag)
{
  if (__builtin_expect (flag, 0))
    FOUR_TIMES (FOUR_TIMES (sink++));
}

int
main (void)
{
  for (int i = 0; i < 1000; i++)
    {
      maybe (i % 4 == 0);
      maybe (i % 10 == 1);
    }
  return 0;
}
