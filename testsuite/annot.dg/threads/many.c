/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finished threads leave their counts and nothing else, and a long run takes no
   more memory than a short one.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "second_core=no" } */
/* { dg-annot-links "static" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"

enum { AT_ONCE = 4, ROUNDS = 500 };

static pthread_barrier_t all_alive;

static void *
work (void *unused)
{
  READ (100); /* { dg-annot-expect reads 200000 } */
  pthread_barrier_wait (&all_alive);
  return NULL;
}

static void
run_rounds (int rounds)
{
  while (rounds--)
    {
      pthread_t threads[AT_ONCE];
      for (int i = 0; i < AT_ONCE; i++)
        threads[i] = spawn (work, NULL);
      for (int i = 0; i < AT_ONCE; i++)
        join (threads[i]);
      READ (10000); /* { dg-annot-expect reads 5000000 } */
    }
}

int
main (void)
{
  pthread_barrier_init (&all_alive, NULL, AT_ONCE);
  run_rounds (20);
  long early = mapped_pages ();
  run_rounds (ROUNDS - 20);
  CHECK (mapped_pages () == early);
}
