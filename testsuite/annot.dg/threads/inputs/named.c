/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The threads "serve" and "load 1" call one function, 3000 and 1000 times.  The
   first is over before the second starts, which is still there at the exit.  */
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

static volatile int cell;
static sem_t is_loaded;

static __attribute__ ((noipa)) void
shared (void)
{
  cell = 1;
}

static void *
serve (void *unused)
{
  pthread_setname_np (pthread_self (), "serve");
  for (int i = 0; i < 3000; i++)
    shared ();
  return unused;
}

static void *
load (void *unused)
{
  pthread_setname_np (pthread_self (), "load 1");
  for (int i = 0; i < 1000; i++)
    shared ();
  sem_post (&is_loaded);
  pause ();
  return unused;
}

int
main (void)
{
  pthread_t thread;
  sem_init (&is_loaded, 0, 0);
  return pthread_create (&thread, NULL, serve, NULL)
         || pthread_join (thread, NULL)
         || pthread_create (&thread, NULL, load, NULL) || sem_wait (&is_loaded);
}
