/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A signal that kills the program leaves a profile, and still kills it.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static static-pie" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"
#include <assert.h>

/* Each child has a bit of the sum to itself.  */
static void
work (int count)
{
  READ (count); /* { dg-annot-expect reads 4095 } */
}

static void
do_nothing (int number)
{
}

static void
raise_again (int number)
{
  signal (number, SIG_DFL);
  raise (number);
}

static void
write_to_broken_pipe (void)
{
  int ends[2];
  CHECK (pipe (ends) == 0);
  close (ends[0]);
  CHECK (write (ends[1], "", 1) < 0);
}

static void *
trap (void *unused)
{
  __builtin_trap ();
}

static int *volatile nowhere;

int
main (void)
{
  IN_CHILD (-SIGSEGV, work (1); *nowhere = 1);
  IN_CHILD (-SIGFPE, work (2); cell = getpid () / cell);
  IN_CHILD (-SIGPIPE, signal (SIGPIPE, SIG_DFL); work (4); write_to_broken_pipe ());
  IN_CHILD (-SIGRTMAX, work (8); raise (SIGRTMAX));
  IN_CHILD (-SIGILL, work (16); join (spawn (trap, NULL)));
  IN_CHILD (-SIGTERM, work (32); signal (SIGTERM, raise_again); raise (SIGTERM));
  IN_CHILD (-SIGUSR1, handle (SIGUSR1, do_nothing, SA_RESETHAND);
            raise (SIGUSR1); work (64); raise (SIGUSR1));
  IN_CHILD (-SIGABRT, work (128); signal (SIGABRT, SIG_IGN); abort ());
  IN_CHILD (-SIGABRT, work (256); signal (SIGABRT, do_nothing); abort ());

  /* The C library aborts from within, and says why.  */
  close (STDERR_FILENO);
  IN_CHILD (-SIGABRT, work (512); assert (cell));
  IN_CHILD (-SIGABRT, work (1024); signal (SIGABRT, SIG_IGN); assert (cell));
  IN_CHILD (-SIGABRT, work (2048); signal (SIGABRT, do_nothing);
            nowhere = malloc (4); free (nowhere); free (nowhere));
}
