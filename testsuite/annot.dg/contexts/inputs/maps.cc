/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Two lines use one function of the library, and only one of them misses.  */
#include <map>

std::map<int, int> small, large;

/* As the library's own functions are when they are too large to inline.  */
#include <lookup.h>

int
main ()
{
  for (int i = 0; i < 50000; i++)
    large[i * 7919 % 50000] = i;
  small[0] = 0;
  int sum = 0;
  for (int i = 0; i < 100000; i++)
    {
      sum += library::lookup (small, 0);                    // SMALL
      sum += library::lookup (large, i * 4999L % 50000);    // LARGE
#ifdef MORE
      sum += library::lookup (large, i * 3001L % 50000);    // MORE
#endif
    }
  return sum == 1;
}
