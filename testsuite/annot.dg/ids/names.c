/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Names have nothing in them that depends on the rest of the unit.  */
/* { dg-options "-O2 -fplugin-arg-annot-dump=dump" } */

int renamed (void) __asm__ ("symbol");

int
renamed (void)
{
  int inner (void) { return 1; }
  return inner ();
}

/* { dg-final { scan-file dump {^function\tsymbol\t} } } */
/* { dg-final { scan-file dump {^function\tsymbol\.inner\t} } } */
