/* SPDX-License-Identifier: GPL-3.0-or-later */
/* libprof leaves errno, dlerror and the floating-point flags as they were: at
   the start, when it drains the streams, and when it forks and saves.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -lm -ldl -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"
#include <dlfcn.h>
#include <fenv.h>

#define ERRNO (*(volatile int *) &errno)

static void *
check_thread (void *unused)
{
  CHECK (ERRNO == 0);
  return NULL;
}

int
main (int argc, char **argv)
{
  CHECK (ERRNO == 0 && !dlerror ());
  join (spawn (check_thread, NULL));

  ERRNO = EDOM;
  READ (200000); /* { dg-annot-expect reads 200000 } */
  CHECK (ERRNO == EDOM);
  IN_CHILD (0, _exit (ERRNO != EDOM));
  for (int i = 0; i < 2; i++)
    CHECK (execv ("/", argv) < 0 && ERRNO == EACCES);
  CHECK (!fetestexcept (FE_ALL_EXCEPT));
}
