/* SPDX-License-Identifier: GPL-3.0-or-later */
struct matrix
{
  const int *start, *column;
};

double row_sum (const struct matrix *m, int row, double scale, const int *x);
int look_up (const int *table, const int *next, unsigned short key);
int peek (const int *cell);
int by_reference (const int *table, const int *key);

double rows (const struct matrix *m, int *row, int n, const int *x);
