/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The program reads back the signal settings that it would without probes.  It
   prints them all, for comparison with the plain build.  */
/* { dg-do run } */
/* { dg-options "-O2 -Wno-deprecated-declarations -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static static-pie" } */

#include "../inputs/runtime.h"

static void
show_settings (const char *when)
{
  sigset_t blocked;
  stack_t stack;
  CHECK (sigprocmask (SIG_BLOCK, NULL, &blocked) == 0);
  CHECK (sigaltstack (NULL, &stack) == 0);
  printf ("%s: stack %d %zu\n", when, stack.ss_flags, stack.ss_size);

  for (int number = 0; number <= NSIG; number++)
    {
      struct sigaction action = { 0 };
      int result = sigaction (number, NULL, &action);
      printf ("%d: %d %p %x %d %d\n", number, result, action.sa_handler,
              action.sa_flags, sigismember (&action.sa_mask, SIGHUP),
              sigismember (&blocked, number));
    }
}

static void
do_nothing (int number)
{
}

int
main (void)
{
  show_settings ("at first");

  CHECK (signal (SIGTERM, do_nothing) == SIG_DFL);
  CHECK (signal (SIGTERM, SIG_DFL) == do_nothing);
  CHECK (sysv_signal (SIGUSR1, do_nothing) == SIG_DFL);
  raise (SIGUSR1);
  CHECK (sigset (SIGUSR2, SIG_HOLD) == SIG_DFL);
  CHECK (signal (SIGKILL, SIG_IGN) == SIG_ERR && errno == EINVAL);
  CHECK (sigignore (SIGALRM) == 0);

  struct sigaction action = { .sa_flags = SA_NODEFER };
  sigaddset (&action.sa_mask, SIGHUP);
  CHECK (sigaction (SIGBUS, &action, NULL) == 0);

  static char room[65536];
  stack_t old;
  sigaltstack (&(stack_t){ .ss_sp = room, .ss_size = sizeof room }, &old);
  CHECK (old.ss_flags == SS_DISABLE && !old.ss_sp);
  show_settings ("changed");
  sigaltstack (&old, NULL);
  show_settings ("without a stack");

  /* This ignores SIGINT for a while, from inside the C library.  */
  __sighandler_t inherited = signal (SIGINT, SIG_DFL);
  CHECK (system ("exit 0") == 0);
  CHECK (signal (SIGINT, inherited) == SIG_DFL);

  READ (10); /* { dg-annot-expect reads 10 } */
}
