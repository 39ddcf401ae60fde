/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A child of _Fork, which runs no handlers, starts from zero and is saved.  */
/* { dg-do run } */
/* { dg-require-new-glibc "_Fork" } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked" } */

#include "../inputs/runtime.h"

int
main (void)
{
  READ (100); /* { dg-annot-expect reads 100 } */
  pid_t child = _Fork ();
  READ (20); /* { dg-annot-expect reads 40 } */
  if (child == 0)
    _exit (3);
  CHECK (end_of (child) == 3);
}
