/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Busy children of vfork, before the parent has a worker and while it has one,
   and of a fork that the C library does not see.  */

#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *volatile handled_by;

__attribute__ ((noipa)) static void
work (void)
{
  static volatile int cell;
  for (int i = 0; i < 3000000; i++)
    cell++;
}

static void
parents (int number)
{
  handled_by = number ? "the parent's handler" : "";
}

static void
childs (int number)
{
  handled_by = number ? "the child's handler" : "";
}

int
main (void)
{
  signal (SIGUSR1, parents);
  for (int round = 0; round < 3; round++)
    {
      /* NOLINTBEGIN: what vfork forbids is what programs do.  */
      if ((round < 2 ? vfork () : syscall (SYS_fork)) == 0)
        {
          signal (SIGUSR1, childs);
          work ();
          _exit (0);
        }
      /* NOLINTEND */
      wait (NULL);
      work ();
    }
  raise (SIGUSR1);
  puts (handled_by);
}
