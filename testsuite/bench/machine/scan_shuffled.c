/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The scan that no prefetcher covers.  The order is computed, since a table of
   it would be a sequential scan of its own.  */
#include "scan.h"

/* Each operation can be undone, so no line comes twice.  */
static inline uint32_t
line_at (uint32_t step)
{
  for (int round = 0; round < 2; round++)
    {
      step = step * 0x9e3779b1u % LINES;
      step ^= step >> LINE_BITS / 2;
    }
  return step;
}

int
main (int argc, char **argv)
{
  start (argc, argv);
  return finish (scan ());
}
