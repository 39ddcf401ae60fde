/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Forks that the C library does not see, made while the worker is behind.  */

#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void
work (int steps)
{
  static volatile char lines[1 << 14][64];
  static unsigned state = 1;
  while (steps--)
    {
      state = state * 1664525 + 1013904223;
      lines[state >> 18][0] = 1;
    }
}

int
main (void)
{
  work (1000000);
  for (int round = 0; round < 30; round++)
    {
      work (100000);
      if (syscall (SYS_fork) == 0)
        {
          alarm (10);
          work (40000);
          _exit (0);
        }
    }
  for (int status; wait (&status) > 0;)
    if (status)
      printf ("a child ended with %#x\n", status);
}
