/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Random choices for tests, which call srandom first.  */
#ifndef ANNOT_UNIT_RANDOM_H
#define ANNOT_UNIT_RANDOM_H

#include <stdlib.h>

static inline unsigned
pick (unsigned limit)
{
  return (unsigned)random () % limit;
}

#define ONE_OF(array) (array)[pick (sizeof (array) / sizeof *(array))]

#endif
