/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Threads that each run a little of a large function lose no count, though
   saving reads only some of their counters.  */
/* { dg-do run } */
/* { dg-options "-O1 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=cachegrind" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"

enum { THREADS = 8, STEPS = 1024 };

static volatile char lines[STEPS][64] __attribute__ ((aligned (64)));
static pthread_barrier_t all_alive;

#define STEP(n) case n: return lines[n][0];
#define STEPS_4(n) STEP (n) STEP (n + 1) STEP (n + 2) STEP (n + 3)
#define STEPS_16(n) STEPS_4 (n) STEPS_4 (n + 4) STEPS_4 (n + 8) STEPS_4 (n + 12)
#define STEPS_64(n) \
  STEPS_16 (n) STEPS_16 (n + 16) STEPS_16 (n + 32) STEPS_16 (n + 48)
#define STEPS_256(n) \
  STEPS_64 (n) STEPS_64 (n + 64) STEPS_64 (n + 128) STEPS_64 (n + 192)
#define ALL_STEPS STEPS_256 (0) STEPS_256 (256) STEPS_256 (512) STEPS_256 (768)

__attribute__ ((noipa)) static char
step (long n)
{
  switch (n)
    {
      ALL_STEPS /* { dg-annot-expect reads 1024 d1_misses 1024 } */
    }
  return 0;
}

static void *
work (void *number)
{
  for (long n = 0; n < STEPS / THREADS; n++)
    step ((long) number * STEPS / THREADS + n);
  pthread_barrier_wait (&all_alive);
  return NULL;
}

int
main (void)
{
  pthread_t threads[THREADS];
  pthread_barrier_init (&all_alive, NULL, THREADS);
  for (long i = 0; i < THREADS; i++)
    threads[i] = spawn (work, (void *) i);
  for (int i = 0; i < THREADS; i++)
    join (threads[i]);
}
