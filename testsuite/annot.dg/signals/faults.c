/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A handler mends a fault and returns to the access, which counts once.  A
   handler that interrupts a system call leaves errno and EINTR alone.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "static" } */

#include "../inputs/runtime.h"
#include <sys/mman.h>

static volatile char pages[50][4096] __attribute__ ((aligned (4096)));

static void
unprotect (int number, siginfo_t *info, void *context)
{
  READ (2); /* { dg-annot-expect reads 100 } */
  mprotect (info->si_addr, 1, PROT_READ | PROT_WRITE);
}

static void
do_nothing (int number)
{
}

int
main (void)
{
  struct sigaction action = { .sa_sigaction = unprotect, .sa_flags = SA_SIGINFO };
  sigaction (SIGSEGV, &action, NULL);
  mprotect ((void *) pages, sizeof pages, PROT_NONE);
  errno = EDOM;
  for (int i = 0; i < 50; i++)
    pages[i][0] = 1; /* { dg-annot-expect writes 50 } */
  CHECK (*(volatile int *) &errno == EDOM);

  sigset_t all, none;
  sigfillset (&all);
  sigprocmask (SIG_SETMASK, &all, &none);
  handle (SIGUSR1, do_nothing, 0);
  raise (SIGUSR1);
  CHECK (sigsuspend (&none) < 0 && errno == EINTR);
}
