/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The resolver of an indirect function runs before the C library is ready, and
   in a static program before there is thread-local storage.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static static-pie" } */

#include "../inputs/runtime.h"

static __attribute__ ((target_clones ("default", "avx2"))) void
cloned (void)
{
  READ (10); /* { dg-annot-expect reads 10 } */
}

static void
chosen (void)
{
  READ (20); /* { dg-annot-expect reads 20 } */
}

static __attribute__ ((noipa)) int
ask_processor (void)
{
  return cell;
}

static void (*resolve (void)) (void)
{
  return ask_processor () ? abort : chosen;
}

static void indirect (void) __attribute__ ((ifunc ("resolve")));

int
main (void)
{
  cloned ();
  indirect ();
}

/* { dg-final { scan-file-not linked/a.out.annot "threaded" } } */
