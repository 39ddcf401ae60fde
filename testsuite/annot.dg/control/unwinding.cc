/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Unwinding passes through probed frames: for an exception, out of a signal
   handler, for a cancelled thread, and up to std::terminate.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -fnon-call-exceptions -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"
#include <exception>

struct guard
{
  ~guard ()
  {
    READ (10); /* { dg-annot-expect reads 430 } */
  }
};

static __attribute__ ((noipa)) void
descend (int depth)
{
  guard g;
  if (depth == 0)
    throw depth;
  descend (depth - 1);
}

static void
throw_signal (int number)
{
  throw number;
}

static __attribute__ ((noipa)) int
load (volatile int *address)
{
  return *address;
}

static void *
wait_for_cancel (void *)
{
  guard g;
  for (;;)
    pause ();
}

int
main ()
{
  /* 10 * 4 guards, then 2, then 1.  */
  for (int i = 0; i < 10; i++)
    try
      {
        descend (3);
      }
    catch (int)
      {
        READ (3); /* { dg-annot-expect reads 30 } */
      }

  handle (SIGSEGV, throw_signal, SA_NODEFER);
  for (int i = 0; i < 2; i++)
    try
      {
        guard g;
        load (nullptr);
      }
    catch (int number)
      {
        READ (number); /* { dg-annot-expect reads 22 } */
      }

  pthread_t thread = spawn (wait_for_cancel, nullptr);
  pthread_cancel (thread);
  CHECK (join (thread) == PTHREAD_CANCELED);

  std::set_terminate (abort);
  if (pid_t child = fork ())
    return end_of (child) != -SIGABRT;
  READ (5); /* { dg-annot-expect reads 5 } */
  throw 0;
}
