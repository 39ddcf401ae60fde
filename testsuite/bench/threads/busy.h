/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The driver of a program whose threads share nothing.

   Usage: PROGRAM AT_ONCE IN_ALL STEPS

   It runs IN_ALL threads, AT_ONCE at a time, and each takes STEPS steps.  */
#ifndef ANNOT_BENCH_BUSY_H
#define ANNOT_BENCH_BUSY_H

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum
{
  MAX_AT_ONCE = 2
};

/* Take STEPS steps on the data of SEAT, and return a checksum.  */
static uint64_t work (long seat, long steps);

struct job
{
  pthread_t thread;
  long seat, steps;
  uint64_t checksum;
};

static void *
run_job (void *data)
{
  struct job *job = data;
  job->checksum = work (job->seat, job->steps);
  return NULL;
}

static int
run_threads (int argc, char **argv)
{
  long at_once = argc == 4 ? strtol (argv[1], NULL, 10) : 0;
  if (at_once < 1 || at_once > MAX_AT_ONCE)
    {
      fprintf (stderr, "usage: %s 1|2 IN_ALL STEPS\n", argv[0]);
      return EXIT_FAILURE;
    }

  uint64_t checksum = 0;
  for (long left = strtol (argv[2], NULL, 10); left > 0; left -= at_once)
    {
      struct job jobs[MAX_AT_ONCE];
      for (long i = 0; i < at_once; i++)
        {
          jobs[i]
              = (struct job){ .seat = i, .steps = strtol (argv[3], NULL, 10) };
          if (pthread_create (&jobs[i].thread, NULL, run_job, &jobs[i]) != 0)
            return EXIT_FAILURE;
        }
      for (long i = 0; i < at_once; i++)
        {
          pthread_join (jobs[i].thread, NULL);
          checksum += jobs[i].checksum;
        }
    }
  printf ("%llx\n", (unsigned long long)checksum);
  return EXIT_SUCCESS;
}

#endif
