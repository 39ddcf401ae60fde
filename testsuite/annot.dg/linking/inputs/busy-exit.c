/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Exit while threads open, run and close a library.  Its destructor's reads
   are not repeatable, but the 77 of "work" are.  */
#include "../../inputs/runtime.h"
#include <dlfcn.h>

static sem_t has_closed;

static void *
reopen (void *unused)
{
  for (;;)
    {
      dlclose (dlopen ("./two.so", RTLD_NOW));
      sem_post (&has_closed);
    }
}

int
main (void)
{
  static pid_t (*volatile unprobed) (void) = getpid;
  unprobed ();
  sem_init (&has_closed, 0, 0);
  spawn (reopen, NULL);
  spawn (reopen, NULL);
  ((void (*) (int)) dlsym (dlopen ("./one.so", RTLD_NOW), "work")) (77);
  for (int i = 0; i < 50; i++)
    sem_wait (&has_closed);
}
