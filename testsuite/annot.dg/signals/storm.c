/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Timers interrupt probes, libprof and each other's handlers.  Each handler
   works a fixed number of times, and one fills the streams as it does.  */
/* { dg-do run } */
/* { dg-options "-O2 -lrt -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */
/* { dg-annot-unrepeatable "timers" } */

#include "../inputs/runtime.h"
#include <sys/time.h>
#include <time.h>

enum { SHORT_VISITS = 1000, LONG_VISITS = 40 };

static volatile int short_visits, long_visits;
static volatile char lines[1024][64];

static void
visit_briefly (int number, siginfo_t *info, void *context)
{
  CHECK (number == SIGUSR1 && info->si_value.sival_int == 42 && context);
  if (short_visits == SHORT_VISITS)
    return;
  READ (3); /* { dg-annot-expect reads 3000 } */
  short_visits++;
}

static void
visit_at_length (int number)
{
  if (long_visits == LONG_VISITS)
    return;
  READ (50000); /* { dg-annot-expect reads 2000000 } */
  long_visits++;
}

static void
start_timer (int number, long period_ns)
{
  struct sigevent event = { .sigev_signo = number, .sigev_value.sival_int = 42 };
  struct itimerspec times = { { 0, period_ns }, { 0, period_ns } };
  timer_t timer;
  CHECK (timer_create (CLOCK_MONOTONIC, &event, &timer) == 0);
  CHECK (timer_settime (timer, 0, &times, NULL) == 0);
}

int
main (void)
{
  struct sigaction brief = { .sa_sigaction = visit_briefly, .sa_flags = SA_SIGINFO };
  sigaction (SIGUSR1, &brief, NULL);
  handle (SIGUSR2, visit_at_length, 0);
  start_timer (SIGUSR1, 70000);
  start_timer (SIGUSR2, 1900000);

  for (int i = 0; i < 5000000; i++)
    (void) lines[i % 1024][0]; /* { dg-annot-expect reads 5000000 } */
  while (short_visits < SHORT_VISITS || long_visits < LONG_VISITS)
    continue;
}
