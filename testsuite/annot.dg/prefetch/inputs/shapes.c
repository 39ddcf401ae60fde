/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Common loops, for the thresholds as they are shipped.  With an argument, the
   tables are small.  The arrays come from malloc, so that Memcheck can see a
   read beyond one.  */
#include "guarded.h"

enum
{
  N = 1 << 14,
  SLOTS = 1 << 17
};

static KERNEL void *
zeros (size_t count, size_t bytes)
{
  return calloc (count, bytes);
}

static unsigned *
numbers (int count, unsigned limit)
{
  unsigned *all = zeros (count, sizeof *all);
  for (int i = 0; i < count; i++)
    all[i] = below (limit);
  return all;
}

static KERNEL long
gather (const unsigned *table, const unsigned *index, size_t n)
{
  long sum = 0;
  for (size_t i = 0; i < n; i++)
    sum += table[index[i]]; /* hidden: iterations ahead, through 1 load */
  return sum;
}

static KERNEL long
variable_step (unsigned **items, const unsigned *table, size_t n, size_t step)
{
  long sum = 0;
  for (size_t i = 0; i < n; i += step)
    if (table[*items[i]] % 2) /* hidden: through 2 loads */
      sum = (sum * 3 + 1) % 1000003;
  return sum;
}

struct node
{
  unsigned key, value;
  struct node *next;
};

static KERNEL void
join (struct node **bucket, const unsigned *key, unsigned *match, size_t n)
{
  for (size_t i = 0; i < n; i++)
    {
      const struct node *at = bucket[key[i] / 4];
      while (at && at->key != key[i]) /* hidden: link 2 of a chain */
        at = at->next;
      match[i] = at ? at->value : 0;
    }
}

static KERNEL long
probes (const unsigned *bits, unsigned mask, const unsigned *key, size_t n)
{
  long sum = 0;
  for (size_t i = 0; i < n; i++)
    {
      unsigned at = key[i], step = key[i] * 2654435761u >> 9, tries = 0;
      for (; tries < 3; tries++, at += step)
        if (bits[at & mask] % 4 == 0) /* hidden: through 1 load */
          break;
      sum += tries;
    }
  return sum;
}

static KERNEL long
rolling (const unsigned *table, unsigned mask, const unsigned *text, size_t n)
{
  long sum = 0;
  for (size_t i = 0, hash = 0; i < n; i++)
    {
      hash = (hash << 5 ^ (text[i] & 31)) & mask;
      sum = sum * 3 + table[hash]; /* hidden: through 1 load */
    }
  return sum;
}

/* The loads come after two ways have joined.  In the machine code, this is a
   nest of short loops.  */
static KERNEL long
after_a_join (unsigned **items, const unsigned *table, size_t n, size_t step,
              unsigned divisor)
{
  long sum = 0;
  for (size_t i = 0; i < n; i += step)
    if (items[i])
      {
        if (sum > 1000000)
          sum /= divisor;
        sum += table[*items[i]] % 1001;
      }
  return sum;
}

/* Too large for GCC to inline at two places.  */
static unsigned
least_of (const unsigned *table, unsigned mask, unsigned key, unsigned tries)
{
  unsigned least = -1;
  for (unsigned i = 0; i < tries; i++)
    {
      unsigned found = table[(key + i * (key * 2654435761u >> 9)) & mask];
      least = found < least ? found : least;
    }
  return least % 7 * (least / 11 + 3) % 13 * (least / 17 ^ least / 19) % 23;
}

static KERNEL long
calls_a_short_loop (const unsigned *table, unsigned mask, const unsigned *key,
                    size_t n, unsigned tries)
{
  long sum = least_of (table, mask, n, tries);
  for (size_t i = 0; i < n; i++)
    sum += least_of (table, mask, key[i], tries);
  return sum;
}

static KERNEL long
depth_first (unsigned *stack, const unsigned *table, size_t n)
{
  long sum = 0;
  for (size_t depth = 1, i = 0; depth != 0 && i < n; i++)
    {
      unsigned found = table[(stack[--depth] + i) % SLOTS]; /* left alone */
      sum += found;
      for (unsigned k = 0; k < 2; k++)
        if (depth < 9 || (found >> k) % 3 != 0)
          stack[depth++] = found + k;
    }
  return sum;
}

static KERNEL long
seldom (const unsigned *table, const unsigned *index, size_t n)
{
  long sum = 0;
  for (size_t i = 0; i < n; i++)
    if (index[i] % 4 == 0)
      sum = (sum * 3 + table[index[i]]) % 1000003; /* hidden: through 1 load */
  return sum;
}

struct edge
{
  unsigned to, weight;
};

static KERNEL long
weigh (const struct edge *edge)
{
  return edge->weight;
}

static KERNEL long
copied (const unsigned *table, const struct edge *edges, size_t n)
{
  long sum = 0;
  for (size_t i = 0; i < n; i++)
    {
      struct edge edge = edges[i];
      if (table[edge.to] % 4 == 0) /* hidden: through 1 load */
        sum += weigh (&edge);
    }
  return sum;
}

struct finder
{
  const unsigned *text, *table;
  unsigned at, mask;
};

static const unsigned scramble[4] = { 3, 50021, 90001, 70001 };

static KERNEL unsigned
by_counter (struct finder *f)
{
  unsigned word = f->text[f->at++];
  unsigned slot = (word ^ scramble[word % 4]) & f->mask;
  return f->table[slot]; /* hidden: calls ahead, through 2 loads */
}

static KERNEL unsigned
by_position (const unsigned *table, const unsigned *text, int at)
{
  return table[text[at]]; /* hidden: calls ahead, through 1 load */
}

static KERNEL unsigned
by_pointer (const unsigned *table, const unsigned *here)
{
  return table[*here]; /* hidden: calls ahead, through 1 load */
}

static KERNEL unsigned
by_key (const unsigned *table, unsigned key)
{
  return table[key]; /* refused: it is not in a loop */
}

/* A look-ahead here must keep to the pages of TEXT, not to its bounds.  */
static void
try_calls (const unsigned *table, unsigned slots)
{
  const unsigned *text = (unsigned *)random_ints (N, slots);
  struct finder finder = { text, table, 0, slots - 1 };
  long sum = 0;
  for (int i = 0; i < N; i++)
    sum += by_counter (&finder);
  for (int i = 0; i < N; i++)
    sum += by_position (table, text, i);
  for (int i = 0; i < N; i++)
    sum += by_pointer (table, text + i);
  for (int i = 0; i < N; i++)
    sum += by_key (table, text[i]);
  show (sum);

  struct edge *edges = ARRAY (struct edge, N);
  for (int i = 0; i < N; i++)
    edges[i] = (struct edge){ text[i], i };
  show (copied (table, edges, N));
}

static void
try_join (unsigned keys)
{
  struct node **bucket = zeros (keys / 4, sizeof *bucket);
  for (unsigned i = 0; i < keys / 4; i++)
    {
      struct node *node = zeros (1, sizeof *node);
      unsigned key = below (keys);
      *node = (struct node){ key, i, bucket[key / 4] };
      bucket[key / 4] = node;
    }
  unsigned *match = zeros (N, sizeof *match);
  join (bucket, numbers (N, keys), match, N);
  show (match[N / 2] + match[N - 1]);
}

/* The old bits are shifted out, as in a rolling hash.  But nothing new comes
   in, so a second copy would never get ahead without a head start.  */
static KERNEL long
shift_register (const unsigned *table, unsigned mask, long x, size_t n)
{
  long sum = 0;
  for (size_t i = 0; i < n; i++)
    {
      x = (unsigned long)x << 1 ^ (x < 0 ? 7 : 0);
      sum = sum * 3 + table[x & mask]; /* hidden: iterations ahead */
    }
  return sum;
}

/* A span's misses fall on its end, but the next link needs its start.  */
static KERNEL long
spans (const unsigned *bounds, const unsigned *table, const unsigned *key,
       size_t n)
{
  long sum = 0;
  for (size_t i = 0; i < n; i++)
    {
      size_t span = key[i] / 2;
      unsigned end = bounds[2 * span + 1]; /* hidden: 64 iterations ahead */
      if (end % 64 == 0)
        sum = sum * 3 % 1000003;
      sum += table[bounds[2 * span]] % 7; /* hidden: 32 iterations ahead */
    }
  return sum;
}

int
main (int argc, char **argv)
{
  unsigned slots = argc > 1 ? 512 : SLOTS;
  unsigned *table = numbers (slots, slots), *key = numbers (N, slots);
  unsigned *items[N];
  for (int i = 0; i < N; i++)
    items[i] = &table[key[i]];
  show (gather (table, key, N));
  show (variable_step (items, table, N, 2));
  show (probes (table, slots - 1, key, N));
  show (rolling (table, slots - 1, key, N));
  show (shift_register (table, slots - 1, 0x2545f4914f6cdd1d, N));
  show (after_a_join (items, table, N, 2, 3));
  show (calls_a_short_loop (table, slots - 1, key, N, 3));
  if (slots == SLOTS)
    show (depth_first (zeros (N + 2, sizeof (unsigned)), table, N));
  show (seldom (table, key, N));
  show (spans (numbers (slots, slots), table, key, N));
  try_join (slots);
  try_calls (table, slots);
}
