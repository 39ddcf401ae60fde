/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Adds a stream of keys to a count-min sketch, raising only the lowest
 * counters. */
#include "kernel.h"

enum
{
  ROWS = 3
};

struct sketch
{
  uint32_t *counters;
  unsigned bits;
};

static uint32_t *
counter (const struct sketch *s, unsigned row, uint64_t key)
{
  static const uint64_t odd[ROWS]
      = { 0x9e3779b97f4a7c15u, 0xc2b2ae3d27d4eb4fu, 0x165667b19e3779f9u };
  return &s->counters[((size_t)row << s->bits)
                      + (key * odd[row] >> (64 - s->bits))];
}

/* Returns the estimate of KEY's new count. */
static uint32_t
add (struct sketch *s, uint64_t key)
{
  uint32_t least = UINT32_MAX;
  for (unsigned row = 0; row < ROWS; row++)
    if (*counter (s, row, key) < least)
      least = *counter (s, row, key);
  for (unsigned row = 0; row < ROWS; row++)
    if (*counter (s, row, key) == least)
      *counter (s, row, key) = least + 1;
  return least + 1;
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  size_t n = ref ? 4000000 : 2000000;
  int rounds = ref ? 5 : 1;
  struct sketch s = { .bits = ref ? 23 : 22 };
  if (is_small ())
    n = 5000, rounds = 20000, s.bits = 13;
  uint64_t *keys = xcalloc (n, sizeof *keys), sum = 0;

  s.counters = xcalloc ((size_t)ROWS << s.bits, sizeof *s.counters);
  for (size_t i = 0; i < n; i++)
    keys[i] = rnd ();
  for (int r = 0; r < rounds; r++)
    for (size_t i = 0; i < n; i++)
      sum += add (&s, keys[i]);
  check (add (&s, keys[0]) > (uint32_t)rounds, "an estimate is never too low");
  return finish (sum);
}
