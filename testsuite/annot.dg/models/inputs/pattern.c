/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Usage: PATTERN
   Goes through PATTERN, of the letters T and N, 100 times.  At each letter T, a
   branch is taken, a call goes to on_t, and a conditional move is squashed.  */
#include <string.h>

#define APART static __attribute__ ((noipa))
#define WITHIN static inline __attribute__ ((always_inline))

static char letters[10000];

WITHIN void
decide (char letter)
{
  if (__builtin_expect (letter == 'T', 0))
    __asm__ volatile ("nop");
}

/* One line of code holds the only two branches: that one and the loop's.  */
APART __attribute__ ((aligned (64))) void
branch (const char *letter, long count)
{
  do
    decide (*letter++);
  while (--count);
}

APART void on_t (void) {}
APART void on_n (void) {}
static void (*const volatile handlers[]) (void) = { ['T'] = on_t, ['N'] = on_n };

APART void
call (const char *letter, long count)
{
  do
    handlers[(int) *letter++] ();
  while (--count);
}

APART long
move (const char *letter, long count, long last)
{
  do
    last = *letter++ != 'T' ? count : last;
  while (--count);
  return last;
}

int
main (int argc, char **argv)
{
  long length = strlen (argv[1]);
  for (int round = 0; round < 100; round++)
    memcpy (letters + round * length, argv[1], length);
  branch (letters, 100 * length);
  call (letters, 100 * length);
  move (letters, 100 * length, 0);
  return 0;
}
