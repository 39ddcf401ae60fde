/* SPDX-License-Identifier: GPL-3.0-or-later */
/* daemon ends the parent from inside the C library, and the child goes on in
   another directory.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */

#include "../inputs/runtime.h"

int
main (void)
{
  int ends[2];
  CHECK (pipe (ends) == 0);
  pid_t child = fork ();
  if (child == 0)
    {
      READ (100); /* { dg-annot-expect reads 100 } */
      CHECK (daemon (0, 0) == 0);
      READ (200); /* { dg-annot-expect reads 200 } */
      return 0;
    }

  /* The pipe closes when the daemon is gone.  */
  close (ends[1]);
  CHECK (read (ends[0], &ends[1], 1) == 0 && end_of (child) == 0);
}
