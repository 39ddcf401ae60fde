/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each thread starts with a cold D1 of its own, and all share the last level.
   16 KiB are 256 lines, which fit in either.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-unrepeatable "threads" } */
/* { dg-annot-options "machine=cachegrind" } */

#include "../inputs/runtime.h"

static volatile char lines[256][64] __attribute__ ((aligned (64)));

#define SWEEP(times) for (int i = 0; i < (times) * 256; i++) (void) lines[i % 256][0]

static void *
sweep (void *unused)
{
  SWEEP (2); /* { dg-annot-expect reads 1536 d1_misses 768 ll_misses 0 } */
  return NULL;
}

int
main (void)
{
  SWEEP (1); /* { dg-annot-expect d1_misses 256 ll_misses 256 } */
  /* The last level hears of a thread's misses when its stream fills.  */
  READ (100000);
  for (int i = 0; i < 3; i++)
    join (spawn (sweep, NULL));
  SWEEP (1); /* { dg-annot-expect reads 256 d1_misses 0 } */
}

/* { dg-final { scan-file fast.annot "threaded" } } */
