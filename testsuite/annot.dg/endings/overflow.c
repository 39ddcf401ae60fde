/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A stack overflow leaves a profile, in any thread, wherever in a probe or in
   libprof the stack gives out.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "static" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"

/* With enough READS, the streams are drained at every depth.  */
static int
descend (int reads)
{
  volatile char frame[40];
  READ (reads);
  frame[0] = 0;
  return descend (reads) + frame[0];
}

static void *
overflow (void *reads)
{
  READ (100); /* { dg-annot-expect reads 300 } */
  descend ((long) reads);
  return NULL;
}

static void
overflow_in_thread (long reads)
{
  pthread_attr_t small;
  pthread_t thread;
  pthread_attr_init (&small);
  pthread_attr_setstacksize (&small, 32768);
  pthread_create (&thread, &small, overflow, (void *) reads);
  join (thread);
}

int
main (void)
{
  IN_CHILD (-SIGSEGV, setrlimit (RLIMIT_STACK, &(struct rlimit){ 1 << 20, 1 << 20 });
            overflow (0));
  IN_CHILD (-SIGSEGV, overflow_in_thread (0));
  IN_CHILD (-SIGSEGV, overflow_in_thread (40000));
}
