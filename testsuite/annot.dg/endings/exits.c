/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each way to exit saves the counts, with those of the handlers that it runs,
   and keeps its status.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static static-pie" } */

#include "../inputs/runtime.h"

/* Each child has a bit of the sum to itself.  */
static void
work (int count)
{
  READ (count); /* { dg-annot-expect reads 127 } */
}

static void
at_normal_exit (void)
{
  READ (20); /* { dg-annot-expect reads 60 } */
}

static void
at_quick (void)
{
  READ (30); /* { dg-annot-expect reads 30 } */
}

static void
cut_exit_short (void)
{
  READ (40); /* { dg-annot-expect reads 40 } */
  _exit (8);
}

static void (*volatile leave) (int) = _exit;

int
main (void)
{
  atexit (at_normal_exit);
  at_quick_exit (at_quick);
  READ (1000); /* { dg-annot-expect reads 1000 } */
  IN_CHILD (3, work (1); exit (3));
  IN_CHILD (4, work (2); _exit (4));
  IN_CHILD (5, work (4); _Exit (5));
  IN_CHILD (6, work (8); quick_exit (6));
  IN_CHILD (7, work (16); leave (7));
  IN_CHILD (8, work (32); atexit (cut_exit_short); exit (0));
  IN_CHILD (SIGALRM, work (64); signal (SIGALRM, exit); raise (SIGALRM));
}
