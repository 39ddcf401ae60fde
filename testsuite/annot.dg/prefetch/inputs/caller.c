/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loops whose misses are in another unit, or that call now and then.  */
#include "callee.h"
#include "guarded.h"

enum
{
  N = 1 << 16,
  INTS = PAGE / sizeof (int)
};

/* A negative row is replaced just before its turn.  */
KERNEL double
rows (const struct matrix *m, int *row, int n, const int *x)
{
  double sum = 0;
  for (int i = 0; i < n; i++)
    {
      sum += row_sum (m, row[i], 0.5, x); /* done: told the callee */
      if (i + 1 < n && row[i + 1] < 0)
        row[i + 1] = 0;
    }
  return sum;
}

static KERNEL long
several_callees (const int *table, const int *key, const int **cells, int n)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    {
      sum += look_up (table, table, key[i]); /* done: told the callee */
      sum += peek (cells[i]);                /* done: told the callee */
      sum += by_reference (table, table + i); /* done: told the callee */
    }
  return sum;
}

static KERNEL int
chase (const int *table, int n)
{
  int at = 0;
  while (n--)
    at = peek (table + (at ^ n)); /* left alone */
  return at;
}

/* Half way, the first page of B goes.  The keys that lead there are replaced
   just before their turn.  Each iteration recurses DEPTH times.  */
static KERNEL long
rare_calls (const int *a, int *b, int *key, int n, int depth)
{
  long sum = 0;
  for (int i = 0; i < n; i++)
    {
      sum += a[b[key[i]]]; /* hidden: through 2 loads */
      if (i == N / 2)
        mprotect (b, PAGE, PROT_NONE);
      if (i >= N / 2)
        key[i + 1] |= key[i + 1] < INTS ? INTS : 0;
      if (depth != 0)
        sum += rare_calls (a, b, key, 1, depth - 1);
    }
  return sum;
}

int
main (int argc, char **argv)
{
  int *table = random_ints (N, N), *key = random_ints (N + 1, N);
  int *start = ARRAY (int, N + 1), *row = random_ints (N, N);
  const int **cells = ARRAY (const int *, N);
  for (int i = 0; i < N; i++)
    {
      start[i + 1] = start[i] + 3;
      cells[i] = table + below (N);
      row[i] = i % 100 == 99 ? -3 * INTS / 2 : row[i];
    }
  struct matrix m = { start, random_ints (start[N], N) };
  show (rows (&m, row, N, table));
  show (several_callees (table, key, cells, N));
  show (chase (table, N / 16));
  show (rare_calls (table, random_ints (N, N), key, N, 0));
  if (argc > 1)
    rare_calls (table, table, ARRAY (int, 1), 1, atoi (argv[1]));
}
