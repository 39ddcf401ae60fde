/* SPDX-License-Identifier: GPL-3.0-or-later */
/* libbsd's red-black tree.  */
#include <bsd/sys/tree.h>
#include <stddef.h>

#define NODES 500

struct item
{
  int key;
  RB_ENTRY (item) entry;
};

static int
compare (const struct item *a, const struct item *b)
{
  return a->key - b->key;
}

RB_HEAD (set, item);
RB_GENERATE (set, item, entry, compare)

int
main (void)
{
  static struct item items[NODES];
  struct set all = RB_INITIALIZER (&all);
  for (int i = 0; i < NODES; i++)
    {
      items[i].key = i * 37 % NODES;
      RB_INSERT (set, &all, &items[i]);
    }

  int found = 0, sum = 0;
  for (int i = 0; i < NODES; i++)
    found += RB_FIND (set, &all, &(struct item){ .key = i * 251 % NODES }) != NULL;
  struct item *each;
  for (int round = 0; round < 2; round++)
    RB_FOREACH (each, set, &all)
  sum += each->key;
  return found != NODES || sum != NODES * (NODES - 1);
}
