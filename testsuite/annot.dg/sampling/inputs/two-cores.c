/* SPDX-License-Identifier: GPL-3.0-or-later */
/* For LD_PRELOAD: a kernel with two kinds of core, whose counters all count
   time.  The kind whose PMU has the type $LACKING cannot count D1's misses.  */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <sys/syscall.h>

long
syscall (long number, void *first, long b, long c, long d, long e, long f)
{
  __typeof (syscall) *next = dlsym (RTLD_NEXT, "syscall");
  struct perf_event_attr *event = first;
  if (number != SYS_perf_event_open
      || (event->type != PERF_TYPE_HARDWARE && event->type != PERF_TYPE_HW_CACHE))
    return next (number, first, b, c, d, e, f);

  if (event->sample_type & PERF_SAMPLE_BRANCH_STACK
      || (event->type == PERF_TYPE_HW_CACHE
          && event->config >> 32 == atoi (getenv ("LACKING"))))
    {
      errno = ENOENT;
      return -1;
    }
  struct perf_event_attr given = *event;
  event->type = PERF_TYPE_SOFTWARE;
  event->config = PERF_COUNT_SW_CPU_CLOCK;
  event->precise_ip = 0;
  long result = next (number, event, b, c, d, e, f);
  *event = given;
  return result;
}
