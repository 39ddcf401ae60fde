/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Usage: STEPS
   Takes a step for each letter of STEPS.  This is C90, and C++ too.

     w   write to 100 lines     +   annot_start     0   annot_reset
     ?   print annot_read       -   annot_stop      d   annot_dump
     k   be killed  */
#include <annot.h>
#include <signal.h>
#include <stdio.h>

static volatile char lines[100][192];

static __attribute__ ((__noipa__)) void
work (void)
{
  int i;
  for (i = 0; i < 100; i++)
    lines[i][0] = 1;
}

/* The counts are in hundreds, which hides the little that is not work.  */
static void
show (void)
{
  struct annot_events events;
  int profiled;
  events.writes = events.d1_misses = 12345;
  profiled = annot_read (&events);
  printf ("%d %d %d\n", profiled, (int) (events.writes / 100),
          (int) (events.d1_misses / 100));
}

int
main (int argc, char **argv)
{
  const char *step;
  for (step = argv[argc - 1]; *step; step++)
    switch (*step)
      {
      case 'w': work (); break;
      case '?': show (); break;
      case '+': annot_start (); break;
      case '-': annot_stop (); break;
      case '0': annot_reset (); break;
      case 'd': annot_dump (); break;
      default: raise (SIGKILL);
      }
  return 0;
}
