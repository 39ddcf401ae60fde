/* SPDX-License-Identifier: GPL-3.0-or-later */
void report (void);

static inline int
cell (int *row, int j)
{
  return row[j];
}

int
total (int **rows, int n)
{
  int sum = 0;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      sum += cell (rows[i], j);
  if (__builtin_expect_with_probability (sum < 0, 1, 0.25))
    report ();
  return sum;
}

void fail (void) __attribute__ ((cold, noreturn));

void
check (_Bool ok)
{
  if (!ok)
    fail ();
}
