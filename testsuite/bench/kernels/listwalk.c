/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Walks a linked list of large records that were allocated in list order. */
#include "kernel.h"

struct account
{
  struct account *next;
  long balance;
  char details[296];
};

static long
add_interest (struct account *list)
{
  long paid = 0;
  for (struct account *a = list; a; a = a->next)
    {
      long interest = a->balance / 1024;
      a->balance += interest;
      paid += interest;
    }
  return paid;
}

int
main (int argc, char **argv)
{
  int ref = start (argc, argv);
  int n = ref ? 600000 : 450000, rounds = ref ? 50 : 6;
  struct account *list = NULL, **end = &list;
  long total = 0, sum = 0;

  for (int i = 0; i < n; i++)
    {
      *end = xcalloc (1, sizeof **end);
      total += (*end)->balance = below (1000000);
      end = &(*end)->next;
    }
  for (int r = 0; r < rounds; r++)
    total += add_interest (list);
  for (struct account *a = list; a; a = a->next)
    sum += a->balance;
  check (sum == total, "books balance");
  return finish (sum);
}
