/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The profile goes where the program started, even if that then changes its
   directory, its environment and its name, and closes every descriptor.
   libprof keeps no descriptor of its own.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */

#include "../inputs/runtime.h"
#include <sys/stat.h>

int
main (int argc, char **argv)
{
  printf ("%d\n", dup (STDOUT_FILENO));
  fflush (stdout);

  mkdir ("elsewhere", 0777);
  CHECK (chdir ("elsewhere") == 0);
  if (getenv ("ANNOT_FILE"))
    *getenv ("ANNOT_FILE") = 'x';
  clearenv ();
  *program_invocation_short_name = 'x';
  for (int fd = 0; fd < 100; fd++)
    close (fd);

  READ (10); /* { dg-annot-expect reads 10 } */
  IN_CHILD (0, exit (0));
  CHECK (execv ("/", argv) < 0 && open ("/", O_RDONLY) == STDIN_FILENO);
  READ (20); /* { dg-annot-expect reads 20 } */
}
