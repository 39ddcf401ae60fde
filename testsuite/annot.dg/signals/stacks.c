/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Handlers nest on the program's alternate stack, jump out of it, and catch an
   overflow there.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */
/* { dg-annot-unrepeatable "the depth of the overflow varies" } */

#include "../inputs/runtime.h"

static char room[65536];
static sigjmp_buf escape;
static volatile int depth;

static void
nest (int number)
{
  char here;
  CHECK (&here > room && &here < room + sizeof room);
  READ (20000); /* { dg-annot-expect reads 600000 } */
  if (++depth < 3)
    raise (number);
  else if (number == SIGUSR2)
    siglongjmp (escape, 1);
  READ (7); /* { dg-annot-expect reads 105 } */
}

static void
recover (int number)
{
  READ (6); /* { dg-annot-expect reads 12 } */
  siglongjmp (escape, 1);
}

static int
descend (void)
{
  volatile char frame[200];
  frame[0] = 0;
  return descend () + frame[0];
}

int
main (void)
{
  sigaltstack (&(stack_t){ .ss_sp = room, .ss_size = sizeof room }, NULL);
  handle (SIGUSR1, nest, SA_ONSTACK | SA_NODEFER);
  handle (SIGUSR2, nest, SA_ONSTACK | SA_NODEFER);
  handle (SIGSEGV, recover, SA_ONSTACK);

  /* Ten nests of three, of which half return.  */
  for (int i = 0; i < 10; i++)
    {
      depth = 0;
      if (!sigsetjmp (escape, 1))
        raise (i % 2 ? SIGUSR1 : SIGUSR2);
    }

  setrlimit (RLIMIT_STACK, &(struct rlimit){ 1 << 20, 1 << 20 });
  for (int i = 0; i < 2; i++)
    if (!sigsetjmp (escape, 1))
      descend ();
  READ (9); /* { dg-annot-expect kind load reads 9 } */
}
