/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The merges and searches of libstdc++.  */
#include <algorithm>

#include "data.h"

struct record
{
  long key, place;
};

static int out[2 * N];
static record firsts[N], seconds[N], records[2 * N];

int
main ()
{
  std::merge (rising, rising + N, also_rising, also_rising + N, out);
  SHOW (digest (out, sizeof out));

  for (int i = 0; i < N; i++)
    {
      firsts[i] = { rising[i] + others[i] % 2 - 1, i };
      seconds[i] = { also_rising[i], -i };
    }
  std::merge (firsts, firsts + N, seconds, seconds + N, records,
              [] (const record &a, const record &b) { return a.key < b.key; });
  SHOW (digest (records, sizeof records));

  long places = 0;
  for (int i = 0; i < N; i++)
    places += std::lower_bound (rising, rising + N - 1, next_random () % rising[N - 1]) - rising;
  SHOW (places);
}
