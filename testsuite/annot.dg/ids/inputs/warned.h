/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Mistakes that only the optimisers see, in a header and in a macro.  */

#define LAST(array) array[4]

static inline int
beyond (void)
{
  extern int four[4];
  return LAST (four);
}

static inline int
unset (int n)
{
  int value;
  return n + value;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
int
excused (int n)
{
  int quiet;
  return n + quiet;
}
#pragma GCC diagnostic pop
