/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loops that should gain.  A table takes 256K or more, and the caches 32K.  */
#include "guarded.h"

enum
{
  N = 1 << 16
};

static KERNEL long
hashed (const int *table, const int *key, size_t n)
{
  long sum = 0;
  for (size_t i = 0; i < n; i++)
    {
      unsigned hash = __builtin_bswap32 (key[i] * 2654435761u);
      sum += table[hash % N]; /* hidden: iterations ahead, through 1 load */
    }
  return sum;
}

static KERNEL void
downwards (int *table, const int *begin, const int *end, int size)
{
  while (end != begin)
    table[*--end * 7 % size] += 3; /* hidden: through 1 load */
}

static KERNEL long
until_sentinel (const int *table, const int *key)
{
  long sum = 0;
  for (; *key >= 0; key++)
    sum += table[*key] + below (2); /* hidden: through 1 load */
  return sum;
}

static int global_table[N], global_key[N];

static KERNEL void
globals (void)
{
  for (short i = 0; i < 30000; i++)
    global_table[global_table[global_key[i]] + i & N - 1]++; /* done: through 2 loads */
}

static KERNEL void
binned (int *table, const float *sample, unsigned n, float scale)
{
  for (unsigned i = 0; i < n; i++)
    table[(int)(sample[i] * scale)]++; /* hidden: through 1 load */
}

static KERNEL void
generated (int *table, uint64_t a, uint64_t b, int n)
{
  while (n--)
    {
      uint64_t mixed = a ^ a << 23;
      a = b;
      b ^= mixed ^ mixed >> 17 ^ b >> 26;
      table[(a + b) % N] ^= n; /* hidden: through 0 loads */
    }
}

struct cursor
{
  const int *key;
  int at, end;
};

static KERNEL void
counter_in_memory (int *table, struct cursor *c)
{
  while (c->at < c->end)
    table[c->key[c->at++]]++; /* hidden: through 1 load */
}

static KERNEL long
uneven_steps (const int *table, const int *key, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    {
      sum += table[key[i]]; /* hidden: through 1 load */
      if (__builtin_expect (sum % 256 == 0, 0))
        i += below (2);
    }
  return sum;
}

static KERNEL long
three_loads (const int *a, const int *b, const int *c, const int *key, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    {
      int first = c[key[i]]; /* hidden: through 1 load */
      int second = b[first]; /* hidden: through 2 loads */
      sum += a[second];      /* hidden: through 3 loads */
    }
  return sum;
}

struct node
{
  struct node *next;
  long value;
  char rest[304];
};

static KERNEL long
guarded_pointers (struct node **nodes, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    if (nodes[i])
      sum += nodes[i]->next->value; /* hidden: through 2 loads */
  return sum;
}

static KERNEL long
list (const struct node *at)
{
  long sum = 0;
  for (; at; at = at->next)
    sum += at->value; /* hidden: strides of 320 bytes ahead */
  return sum;
}

static KERNEL long
column (const int *matrix, int rows, int width)
{
  long sum = 0;
  for (int row = 0; row < rows; row++)
    sum += matrix[row * width]; /* hidden: through 0 loads */
  return sum;
}

static KERNEL long
strings (char **names, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += strlen (names[i]); /* hidden: through 1 load */
  return sum;
}

static KERNEL long
rows (const int *table, const int *start, const int *key, int n)
{
  long sum = 0;
  for (int row = 0; row < n; row++)
    for (int at = start[row]; at < start[row + 1]; at++)
      sum += table[key[at]] ^ row; /* hidden: iterations ahead, through 1 */
  return sum;
}

static KERNEL long
buckets (struct node **heads, const int *key, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    for (struct node *at = heads[key[i]]; at; at = at->next)
      sum += at->value; /* hidden: outer loop ahead, through 2 loads */
  return sum;
}

static KERNEL int
breadth_first (const int *start, const int *edge, int *seen, int *queue)
{
  int tail = 1;
  for (int head = 0; head < tail; head++)
    {
      const int *range = start + queue[head];
      int first = range[0], last = range[1]; /* hidden: through 1 load */
      for (const int *at = edge + first; at != edge + last; at++)
        {
          int to = *at; /* hidden: outer loop ahead, through 2 loads */
          if (!seen[to])     /* hidden: outer loop ahead, through 3 loads */
            {
              seen[to] = 1;
              queue[tail++] = to;
            }
        }
    }
  return tail;
}

static KERNEL int
bisect (const int *sorted, int high, int key)
{
  for (int low = 0; low <= high;)
    {
      int middle = (low + high) / 2;
      int found = sorted[middle]; /* hidden: both arms of a search, 2 steps */
      if (found == key)
        return middle;
      if (found < key)
        low = middle + 1;
      else
        high = middle - 1;
    }
  return -1;
}

static KERNEL size_t
descend (const int *tree, size_t n, int key)
{
  size_t at = 1;
  while (at < n)
    at = 2 * at + (tree[at] < key); /* hidden: both arms of a search, 3 steps */
  return at;
}

static KERNEL long
in_cache (const int *table, const int *key, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += table[key[i] % 256]; /* left alone */
  return sum;
}

static KERNEL long
pair (const int *table, const int *key, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += table[key[i]]; /* refused: ends before a prefetch would arrive */
  return sum;
}

static KERNEL long
cycle (const int *next, int n)
{
  int at = 0;
  while (n--)
    at = next[at] ^ n; /* refused: depends on what the iteration before */
  return at;
}

static KERNEL long
device (volatile int *table, const int *key, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += table[key[i]]; /* refused: volatile */
  return sum;
}

static void
try_arrays (int *table, int *key)
{
  show (hashed (table, key, N));
  show (three_loads (table, random_ints (N, N), random_ints (N, N), key, N));
  show (uneven_steps (table, key, N));
  show (in_cache (table, key, N));
  show (cycle (table, N));
  show (device (table, key, N));
  show (column (random_ints (4 * N, 9), 4096, 64));
  for (int i = 0; i < N / 4; i++)
    table[0] += pair (table, key + below (N - 2), 2) & 1;

  int *ended = random_ints (N, N);
  ended[N - 1] = -1;
  show (until_sentinel (table, ended));

  float *sample = ARRAY (float, N);
  for (int i = 0; i < N; i++)
    sample[i] = global_key[i] = key[i];
  memcpy (global_table, table, sizeof global_table);
  globals ();
  binned (table, sample, N, 0.99f);
  downwards (table, key, key + N, N);
  generated (table, 0x9e3779b97f4a7c15, 12345, N);
  counter_in_memory (table, &(struct cursor){ key, 0, N });
  show (hashed (table, key, N) + hashed (global_table, key, N));
}

static void
try_nodes (int count)
{
  struct node *nodes = ARRAY (struct node, count);
  struct node **some = ARRAY (struct node *, count);
  char **names = ARRAY (char *, count);
  for (int i = 0; i < count; i++)
    {
      nodes[i].value = i;
      nodes[i].next = i + 1 < count ? &nodes[i + 1] : NULL;
      some[i] = below (50) ? &nodes[below (count)] : NULL;
      names[i] = nodes[below (count)].rest;
    }
  show (list (nodes));
  show (strings (names, count));
  for (int i = 0; i < count; i++)
    nodes[i].next = &nodes[below (count)];
  show (guarded_pointers (some, count));
  for (int i = 0; i < count; i++)
    nodes[i].next = NULL;
  show (buckets (some, random_ints (count, count), count));
}

static void
try_graph (const int *table)
{
  int *start = ARRAY (int, N + 1);
  for (int i = 0; i < N; i++)
    start[i + 1] = start[i] + 3;
  int *edge = random_ints (start[N], N), *seen = ARRAY (int, N);
  show (rows (table, start, edge, N));
  seen[0] = 1;
  show (breadth_first (start, edge, seen, ARRAY (int, N)));
}

static void
try_searches (void)
{
  int *sorted = ARRAY (int, N), *tree = ARRAY (int, N);
  for (int i = 0; i < N; i++)
    sorted[i] = 2 * i;
  for (long width = 1; width < N; width *= 2)
    for (long i = 0; i < width; i++)
      tree[width + i] = (2 * i + 1) * N / (2 * width);
  long sum = 0;
  for (int i = 0; i < 4000; i++)
    sum += bisect (sorted, N - 1, below (2 * N));
  for (int i = 0; i < 4000; i++)
    sum += descend (tree, N, below (N));
  show (sum);
}

int
main (void)
{
  int *table = random_ints (N, N);
  try_arrays (table, random_ints (N, N));
  try_nodes (N / 8);
  try_graph (table);
  try_searches ();
}
