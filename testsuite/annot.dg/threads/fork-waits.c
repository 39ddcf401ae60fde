/* SPDX-License-Identifier: GPL-3.0-or-later */
/* fork waits for locks of the C library's, here the one on its list of streams.
   A thread that holds one must be able to go on in probed code.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "static" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"

static sem_t is_flushing, is_forking;

static ssize_t
write_slowly (void *cookie, const char *text, size_t bytes)
{
  sem_post (&is_flushing);
  sem_wait (&is_forking);
  READ (3000000); /* { dg-annot-expect reads 3000000 } */
  return bytes;
}

static void *
flush_all (void *unused)
{
  cookie_io_functions_t functions = { .write = write_slowly };
  fputc ('x', fopencookie (NULL, "w", functions));
  fflush (NULL);
  return NULL;
}

static void
announce_fork (void)
{
  sem_post (&is_forking);
}

int
main (void)
{
  sem_init (&is_flushing, 0, 0);
  sem_init (&is_forking, 0, 0);
  pthread_atfork (announce_fork, NULL, NULL);
  pthread_t thread = spawn (flush_all, NULL);
  sem_wait (&is_flushing);
  IN_CHILD (0, _exit (0));
  join (thread);
}
