/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A program that does all that libprof takes part in, and has no heap.  */
#include "../../inputs/runtime.h"

void *
malloc (size_t bytes)
{
  _exit (EXIT_FAILURE);
}

void *
calloc (size_t count, size_t bytes)
{
  return malloc (count * bytes);
}

static void
work (int number)
{
  static pid_t (*volatile unprobed) (void) = getpid;
  unprobed ();
  READ (100000);
}

int
main (int argc, char **argv)
{
  handle (SIGUSR1, work, 0);
  raise (SIGUSR1);
  IN_CHILD (-SIGTERM, work (0); raise (SIGTERM));
  execv ("/", argv);
}
