/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A function for each way through more data than D1 holds.  */
#define COUNT 16384
#define WALK __attribute__ ((noipa)) long

struct cell
{
  struct cell *next;
  long value;
} cells[COUNT];

struct node
{
  struct node *left, *right;
} nodes[COUNT];

long values[COUNT];
int shuffled[COUNT], sorted[COUNT];

WALK
forward (const long *from)
{
  long sum = 0;
  for (int i = 0; i < COUNT; i++)
    sum += from[i] * i;
  return sum;
}

WALK
by_steps (int step)
{
  long sum = 0;
  for (int i = 0; i < COUNT; i += step)
    sum += values[i];
  return sum;
}

WALK
by_index (const int *index)
{
  long sum = 0;
  for (int i = 0; i < COUNT; i++)
    sum += values[index[i]];
  return sum;
}

/* The profile shows what the source cannot.  */
WALK
by_sorted_index (const int *index)
{
  long sum = 0;
  for (int i = 0; i < COUNT; i++)
    sum += values[index[i]];
  return sum;
}

/* Its cells lie in a row, but each load waits for the last.  */
WALK
along_list (const struct cell *c)
{
  long count = 0;
  for (; c; c = c->next)
    count++;
  return count;
}

WALK
along_indexes (void)
{
  int at = 0;
  for (int i = 0; i < COUNT; i++)
    at = shuffled[at];
  return at;
}

WALK
down_tree (const struct node *n)
{
  return n ? down_tree (n->left) + down_tree (n->right) + 1 : 0;
}

WALK
search_tree (const struct node *n, unsigned key)
{
  long depth = 0;
  for (; n; key /= 2, depth++)
    n = key & 1 ? n->left : n->right;
  return depth;
}

/* These look like a tree's nodes, but the loop has a use for only one link.  */
struct entry
{
  struct entry *by_name, *by_number;
} entries[COUNT];

WALK
along_one_chain (const struct entry *e)
{
  long count = 0;
  for (; e; e = e->by_number)
    count++;
  return count;
}

int
main (void)
{
  for (int i = 0; i < COUNT; i++)
    {
      sorted[i] = i;
      shuffled[i] = (i * 1237 + 1 + 2 * i * i) % COUNT;
      cells[i].next = i + 1 < COUNT ? &cells[i + 1] : 0;
      entries[i].by_number = i + 1 < COUNT ? &entries[i + 1] : 0;
      if (i)
        *(i % 2 ? &nodes[(i - 1) / 2].left : &nodes[(i - 1) / 2].right) = &nodes[i];
    }
  forward (values);
  by_steps (32);
  by_index (shuffled);
  by_sorted_index (sorted);
  along_list (cells);
  along_indexes ();
  down_tree (nodes);
  for (int i = 0; i < COUNT; i++)
    search_tree (nodes, shuffled[i]);
  along_one_chain (entries);
}
