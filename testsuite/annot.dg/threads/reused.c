/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A reuse counts for a distant access, also if the threads' counts have been
   added up in between.  */
/* { dg-do run } */
/* { dg-options "-O1 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-options "machine=generic classify_misses=yes" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"
#include "../../../libprof/annot.h"

#define TEN(x) x x x x x x x x x x

static volatile char lines[64][64] __attribute__ ((aligned (64)));

__attribute__ ((noipa)) void
bring (void)
{
  for (int i = 0; i < 64; i++)
    lines[i][0]; /* { dg-annot-expect d1_misses 64 reused_misses 64 } */
}

__attribute__ ((noipa)) void
take_many_ids (void)
{
  TEN (TEN (TEN (cell;)))
}

__attribute__ ((noipa)) void
reuse (void)
{
  for (int i = 0; i < 64; i++)
    lines[i][1];
}

static void *
rest (void *unused)
{
  return NULL;
}

int
main (void)
{
  struct annot_events events;
  join (spawn (rest, NULL));
  bring ();
  annot_read (&events);
  reuse ();
}
