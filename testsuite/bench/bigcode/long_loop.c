/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One loop with a straight body over twice the size of I1, so that every line
   of it misses on every round.  */
#include "repeat.h"

static uint64_t cells[256];

#define STEP(n) value = scramble (value, n, cells, 255);

int
main (int argc, char **argv)
{
  int rounds = start (argc, argv) ? 20000 : 2000;
  uint64_t value = rnd ();
  for (int round = 0; round < rounds; round++)
    {
      REPEAT_1024 (STEP)
    }
  return finish (value);
}
