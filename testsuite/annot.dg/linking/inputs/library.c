/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A library with thread-local data that the static block has no room for.  */
#include "../../inputs/runtime.h"

static __thread volatile char buffer[1 << 16];

void
work (int count)
{
  buffer[count] = 1;
  READ (count);
}

static __attribute__ ((constructor)) void
arrive (void)
{
  READ (2);
}

static __attribute__ ((destructor)) void
depart (void)
{
  READ (3);
}
