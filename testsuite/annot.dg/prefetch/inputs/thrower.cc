/* SPDX-License-Identifier: GPL-3.0-or-later */
// A function whose relay throws.
static __attribute__ ((noipa, noreturn)) void
reject (int key)
{
  throw key;
}

int
follow (const int *table, int key)
{
  if (key < 0)
    reject (key);
  const int *next = table + table[key];
  return *next; /* done: later call, through 1 load */
}
