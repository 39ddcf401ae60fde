/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Advice: shorten these hash chains.  -DFOLLOW takes it.  With -DNEAR_MISS the
   lists are as long, but no hash chooses among them, and it gets none.  The
   argument is a number of rounds.  */
#include <stdio.h>
#include <stdlib.h>

#define ENTRIES 131072
#ifdef FOLLOW
#define BUCKETS ENTRIES
#else
#define BUCKETS (ENTRIES / 16)
#endif

struct entry
{
  struct entry *next;
  unsigned key, value;
};

static struct entry entries[ENTRIES], *buckets[BUCKETS];

#ifdef NEAR_MISS
static unsigned short owners[ENTRIES];
#define LIST_OF(key) buckets[owners[key]]
#else
#define LIST_OF(key) buckets[(key) % BUCKETS]
#endif

__attribute__ ((noinline)) static unsigned
find (unsigned key)
{
  const struct entry *entry = LIST_OF (key);
  while (entry && entry->key != key)
    entry = entry->next;
  return entry ? entry->value : 0;
}

int
main (int argc, char **argv)
{
  for (unsigned i = 0; i < ENTRIES; i++)
    {
      unsigned key = i * 40503 % ENTRIES;
#ifdef NEAR_MISS
      owners[key] = key % BUCKETS;
#endif
      entries[i] = (struct entry){ LIST_OF (key), key, i };
      LIST_OF (key) = &entries[i];
    }

  unsigned total = 0, random = 1;
  for (int rounds = argc > 1 ? atoi (argv[1]) : 1; rounds > 0; rounds--)
    for (int i = 0; i < ENTRIES; i++)
      total += find ((random = random * 1664525 + 1013904223) >> 15);
  printf ("%u\n", total);
}
