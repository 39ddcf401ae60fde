/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Threads that compute and branch, and touch no memory.  */

#include "busy.h"

/* Follow one Collatz sequence after another.  */
static uint64_t
work (long seat, long steps)
{
  uint64_t start = 1 + seat, number = start;
  while (steps--)
    if (number == 1)
      number = ++start;
    else
      number = number % 2 ? 3 * number + 1 : number / 2;
  return start;
}

int
main (int argc, char **argv)
{
  return run_threads (argc, argv);
}
