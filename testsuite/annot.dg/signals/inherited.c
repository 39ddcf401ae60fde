/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A signal that is ignored or blocked at the start stays so, and those that
   libprof guards reach the next program as defaults.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "static" } */
/* { dg-annot-unrepeatable "the new images have other addresses" } */

#include "../inputs/runtime.h"

int
main (int argc, char **argv)
{
  if (argc == 1)
    {
      signal (SIGHUP, SIG_IGN);
      sigset_t blocked;
      sigemptyset (&blocked);
      sigaddset (&blocked, SIGUSR1);
      sigprocmask (SIG_BLOCK, &blocked, NULL);
      raise (SIGUSR1);
      IN_CHILD (-SIGTERM, execlp ("sh", "sh", "-c", "kill -HUP $$; kill $$", NULL));
      execl (argv[0], argv[0], "again", NULL);
    }

  raise (SIGHUP);
  CHECK (signal (SIGHUP, SIG_DFL) == SIG_IGN);
  sigset_t pending;
  int number;
  sigpending (&pending);
  CHECK (sigismember (&pending, SIGUSR1));
  CHECK (sigwait (&pending, &number) == 0 && number == SIGUSR1);
  READ (10); /* { dg-annot-expect reads 10 } */
}
