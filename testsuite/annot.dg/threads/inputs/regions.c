/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Three OpenMP regions of one function, of which the last is within the
   second.  ADDED puts another before them all.  */
volatile int cells[1000];
int bins[1000];

static inline int
get (int i)
{
  return cells[i];
}

__attribute__ ((noipa)) void
work (int n)
{
#ifdef ADDED
#pragma omp parallel num_threads (1)
  cells[9] = cells[8] * 3;
#endif
#pragma omp parallel for num_threads (2)
  for (int i = 0; i < n; i++)
    bins[i] = i % 50 ? get (i) : i / n;

#pragma omp parallel num_threads (2)
#pragma omp single
  for (int i = 0; i < 10; i++)
#pragma omp task
    for (int j = 0; j < 7; j++)
      cells[j] = i;
}

int
main (void)
{
  work (1000);
}
