/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The scan that a hardware prefetcher covers.  */
#include "scan.h"

static inline uint32_t
line_at (uint32_t step)
{
  return step;
}

int
main (int argc, char **argv)
{
  start (argc, argv);
  return finish (scan ());
}
