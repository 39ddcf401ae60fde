/* SPDX-License-Identifier: GPL-3.0-or-later */
// With an argument, the inner loop is left by an exception 2000 times.
#include "guarded.h"

int follow (const int *table, int key);

int
main (int argc, char **)
{
  const int n = 1 << 16;
  int *table = random_ints (n, n), *key = random_ints (n, n);
  key[argc > 1 ? 3 : n - 1] = -1;
  int caught = 0;
  for (int round = 0; round < (argc > 1 ? 2000 : 1); round++)
    try
      {
        for (int i = 0; i < n; i++)
          follow (table, key[i]); /* done: told the callee */
      }
    catch (int)
      {
        caught++;
      }
  show (caught);
}
