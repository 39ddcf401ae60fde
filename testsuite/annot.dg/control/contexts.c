/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Coroutines on small stacks count, even when they move between threads.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"
#include <ucontext.h>

enum { COROUTINES = 3 };

static ucontext_t scheduler, coroutines[COROUTINES];
static char stacks[COROUTINES][8192];

static void
coroutine (int i)
{
  for (int step = 0; step < 3; step++)
    {
      READ (20000); /* { dg-annot-expect kind load reads 180000 } */
      swapcontext (&coroutines[i], &scheduler);
    }
  READ (5); /* { dg-annot-expect kind load reads 15 } */
}

static void *
step_each (void *unused)
{
  for (int i = 0; i < COROUTINES; i++)
    {
      swapcontext (&scheduler, &coroutines[i]);
      (void) cell; /* { dg-annot-expect reads 12 } */
    }
  return NULL;
}

int
main (void)
{
  for (int i = 0; i < COROUTINES; i++)
    {
      getcontext (&coroutines[i]);
      coroutines[i].uc_stack = (stack_t){ .ss_sp = stacks[i], .ss_size = sizeof *stacks };
      coroutines[i].uc_link = &scheduler;
      makecontext (&coroutines[i], (void (*) (void)) coroutine, 1, i);
    }
  for (int round = 0; round < 2; round++)
    {
      step_each (NULL);
      join (spawn (step_each, NULL));
    }
}
