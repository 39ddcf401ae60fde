/* SPDX-License-Identifier: GPL-3.0-or-later */
/* 1024 small functions called through a table, the first ones most often.
   Which of them stay in I1 depends on their sizes and alignment.  */
#include "repeat.h"

static uint64_t cells[256];

#define DEFINE(n)                                                              \
  static uint64_t handle_##n (uint64_t value)                                  \
  {                                                                            \
    return scramble (value, n, cells, 255);                                    \
  }
#define NAME(n) handle_##n,

REPEAT_1024 (DEFINE)

static uint64_t (*const handlers[]) (uint64_t) = { REPEAT_1024 (NAME) };

int
main (int argc, char **argv)
{
  int calls = start (argc, argv) ? 10000000 : 1000000;
  uint64_t value = 1;
  for (int i = 0; i < calls; i++)
    value = handlers[below (1 + below (1024))](value);
  return finish (value);
}
