/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A handler that is not probed calls code that is, in the middle of other
   probes: 20,000,000 reads, and 100 for each of 500 signals.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */
/* { dg-annot-unrepeatable "a timer" } */

#include <signal.h>
#include <stddef.h>
#include <sys/time.h>

static volatile int cell, handled;

__attribute__ ((noipa)) static void
scan (const volatile int *from, long count)
{
  while (count--)
    (void)*from; /* { dg-annot-expect reads 20050000 } */
}

__attribute__ ((no_profile_instrument_function)) static void
on_alarm (int number)
{
  if (handled == 500)
    return;
  scan (&cell, 100);
  handled++;
}

int
main (void)
{
  signal (SIGALRM, on_alarm);
  setitimer (ITIMER_REAL, &(struct itimerval){ { 0, 200 }, { 0, 200 } }, NULL);
  scan (&cell, 20000000);
  while (handled < 500)
    continue;
  return signal (SIGALRM, SIG_IGN) != on_alarm;
}
