/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Costly loops that look as if they needed some advice, and do not.  */
#define COUNT (1 << 17)
#define WALK __attribute__ ((noipa)) long

struct cell { unsigned next, value; } cells[COUNT];
struct node { struct node *next; long value; } nodes[COUNT];
struct wide { long first, gap[15], second, rest[15]; } wides[COUNT];

/* A remainder chooses where it starts, but not a bucket.  */
WALK
from_remainder (const struct cell *all, unsigned seed)
{
  unsigned at = seed % COUNT;
  for (int step = 0; step < 20; step++)
    at = all[at].next;
  return at;
}

WALK
in_array_already (const struct cell *all)
{
  unsigned at = 0;
  for (int step = 0; step < 4 * COUNT; step++)
    at = all[at].next;
  return at;
}

WALK
from_tagged (unsigned long head)
{
  long sum = 0;
  for (const struct node *n = (void *) (head & ~1UL); n; n = n->next)
    sum += n->value;
  return sum;
}

WALK
in_two_loops (void)
{
  long sum = 0;
  for (int i = 0; i < COUNT; i++)
    sum += wides[cells[i].next].first;
  for (int i = 0; i < COUNT; i++)
    sum ^= wides[cells[COUNT - 1 - i].next].second;
  return sum;
}

int
main (void)
{
  for (unsigned i = 0; i < COUNT; i++)
    {
      cells[i].next = (i * 1664525 + 1013904223) % COUNT;
      nodes[i].next = cells[i].next ? &nodes[cells[i].next] : 0;
    }
  for (unsigned i = 0; i < COUNT / 4; i++)
    from_remainder (cells, i * 40503);
  in_array_already (cells);
  for (int round = 0; round < 4; round++)
    from_tagged ((unsigned long) nodes + 1);
  in_two_loops ();
}
