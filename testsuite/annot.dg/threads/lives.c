/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A thread's counts are kept however its life ends, even with the process.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"

static sem_t has_read;
static pthread_key_t key;

static void
clean_up (void *unused)
{
  READ (70); /* { dg-annot-expect reads 70 } */
}

static void *
cancelled_asleep (void *unused)
{
  pthread_cleanup_push (clean_up, NULL);
  READ (50000); /* { dg-annot-expect reads 50000 } */
  pause ();
  pthread_cleanup_pop (0);
  return NULL;
}

static void *
cancelled_busy (void *unused)
{
  pthread_setcanceltype (PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
  READ (1000); /* { dg-annot-expect reads 20000 } */
  sem_post (&has_read);
  for (;;)
    (void) cell;
}

static void
destroy_key (void *unused)
{
  READ (40); /* { dg-annot-expect reads 40 } */
}

static void *
exits (void *unused)
{
  pthread_setspecific (key, &key);
  READ (300); /* { dg-annot-expect reads 300 } */
  pthread_exit (NULL);
}

static void *
outlasts (void *is_busy)
{
  READ (40000); /* { dg-annot-expect reads 80000 } */
  sem_post (&has_read);
  while (is_busy)
    (void) cell;
  pause ();
  return NULL;
}

static void *
ends_process (void *first_thread)
{
  join ((pthread_t) first_thread);
  READ (9); /* { dg-annot-expect reads 9 } */
  exit (0);
}

int
main (void)
{
  sem_init (&has_read, 0, 0);
  pthread_t thread = spawn (cancelled_asleep, NULL);
  pthread_cancel (thread);
  CHECK (join (thread) == PTHREAD_CANCELED);

  for (int i = 0; i < 20; i++)
    {
      thread = spawn (cancelled_busy, NULL);
      sem_wait (&has_read);
      pthread_cancel (thread);
      CHECK (join (thread) == PTHREAD_CANCELED);
    }

  pthread_key_create (&key, destroy_key);
  join (spawn (exits, NULL));

  pthread_detach (spawn (outlasts, NULL));
  pthread_detach (spawn (outlasts, &thread));
  sem_wait (&has_read);
  sem_wait (&has_read);

  spawn (ends_process, (void *) pthread_self ());
  READ (11); /* { dg-annot-expect reads 11 } */
  pthread_exit (NULL);
}
