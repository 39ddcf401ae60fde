/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Make 1000 reads in "work", and end as the argument says.  */
#include "../../inputs/runtime.h"

static __attribute__ ((noipa)) void
work (void)
{
  READ (1000);
}

int
main (int argc, char **argv)
{
  const char *ending = argc > 1 ? argv[1] : "return";
  work ();
  if (strcmp (ending, "kill") == 0)
    raise (SIGKILL);
  if (strcmp (ending, "fork") == 0)
    IN_CHILD (0, work (); exit (0));
  if (strcmp (ending, "exec") == 0)
    execv ("/", argv);
  if (strcmp (ending, "descriptors") == 0)
    while (dup (STDIN_FILENO) >= 0)
      continue;
  printf ("%s\n", ending);
}
