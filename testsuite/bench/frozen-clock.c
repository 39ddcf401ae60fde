/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A library to preload, in which time stands still.  Programs that report
   their progress or their speed then do the same work however slowly they
   run.  */
#include <sys/time.h>
#include <time.h>

int
clock_gettime (clockid_t clock, struct timespec *now)
{
  (void)clock;
  *now = (struct timespec){ .tv_sec = 1 };
  return 0;
}

int
gettimeofday (struct timeval *now, void *zone)
{
  (void)zone;
  *now = (struct timeval){ .tv_sec = 1 };
  return 0;
}

time_t
time (time_t *now)
{
  if (now)
    *now = 1;
  return 1;
}
