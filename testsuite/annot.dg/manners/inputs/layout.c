/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Touch every kind of memory, so that a move of any changes the misses in a
   small direct-mapped cache.  */
#include <stdlib.h>
#include <string.h>

static volatile char global[1024];
static __thread volatile char per_thread[1024];

int
main (int argc, char **argv)
{
  volatile char local[1024];
  volatile char *regions[] = { global, per_thread, local, malloc (1024),
                               malloc (1 << 20), argv[1] };
  size_t length = strlen (argv[1]);
  for (unsigned i = 0, random = 1; i < 20000; i++)
    {
      random = random * 69069 + 1;
      (void) regions[i % 6][(random >> 8) % length];
    }
}
