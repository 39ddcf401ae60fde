/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Without -fPIE, the address of a function of the C library is that of a PLT
   entry, which libprof has pointed at its own wrapper.  */
/* { dg-do run } */
/* { dg-options "-O2 -fno-pie -no-pie -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked" } */

#include "../inputs/runtime.h"

static void (*volatile leave) (int);
static void (*volatile give_up) (void);

int
main (void)
{
  leave = _exit;
  give_up = abort;
  for (int i = 0; i < 2; i++)
    {
      pid_t child = fork ();
      if (child == 0)
        {
          READ (50); /* { dg-annot-expect reads 100 } */
          i ? leave (3) : give_up ();
        }
      CHECK (end_of (child) == (i ? 3 : -SIGABRT));
    }
}
