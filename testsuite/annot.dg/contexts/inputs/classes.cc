/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Exceptions, and a constructor that ends by jumping to the C library.  */
#include "touch.h"

struct guard { APART ~guard () { MISS (5); } };
struct global { APART ~global () { MISS (6); } } kept;

static APART void thrower (int n) { if (n) thrower (n - 1); else throw n; NO_TAIL (); }
static APART void guarded () { guard g; thrower (3); }

int
main ()
{
  try { guarded (); }
  catch (int) { MISS (7); }
  MISS (8);
}
