/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Hash join: probes a table with open addressing.  Half the probes match. */
#include "kernel.h"

struct slot
{
  uint32_t key, value;
};
struct table
{
  struct slot *slot;
  uint32_t mask;
};

static uint32_t
hash (uint32_t key)
{
  return key * 0x9e3779b97f4a7c15u >> 32;
}

static uint32_t
scramble (uint32_t x)
{
  x *= 0x85ebca6bu;
  return x ^ x >> 15;
}

static void
insert (struct table *t, uint32_t key, uint32_t value)
{
  uint32_t h = hash (key) & t->mask;
  while (t->slot[h].key != 0)
    h = (h + 1) & t->mask;
  t->slot[h] = (struct slot){ key, value };
}

static uint64_t
join (const struct table *t, const uint32_t *key, size_t n)
{
  uint64_t sum = 0;
  for (size_t i = 0; i < n; i++)
    {
      uint32_t h = hash (key[i]) & t->mask;
      while (t->slot[h].key != 0)
        {
          if (t->slot[h].key == key[i])
            {
              sum += t->slot[h].value;
              break;
            }
          h = (h + 1) & t->mask;
        }
    }
  return sum;
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  uint32_t slots = ref ? 1 << 24 : 1 << 23, rows = ref ? 4000000 : 2100000;
  size_t n = ref ? 4000000 : 2000000;
  int rounds = ref ? 5 : 2;
  struct table t = { xcalloc (slots, sizeof (struct slot)), slots - 1 };
  uint32_t *key = xcalloc (n * rounds, sizeof *key);
  uint64_t expected = 0, sum = 0;

  for (uint32_t id = 1; id <= rows; id++)
    insert (&t, scramble (id), id);
  for (size_t i = 0; i < n * rounds; i++)
    {
      uint32_t id = 1 + below (2 * rows);
      key[i] = scramble (id);
      expected += id <= rows ? id : 0;
    }
  for (int r = 0; r < rounds; r++)
    sum += join (&t, key + r * n, n);
  check (sum == expected, "sum of matches");
  return finish (sum);
}
