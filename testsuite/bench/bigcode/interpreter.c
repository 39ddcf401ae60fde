/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A switch of 1024 cases that update a table of 32M at random, so that code
   and data compete for the last level.  */
#include "repeat.h"

enum
{
  N_CELLS = 1 << 22,
  PROGRAM_LENGTH = 50000
};

static uint64_t cells[N_CELLS];
static uint16_t program[PROGRAM_LENGTH];

#define CASE(n)                                                                \
  case n:                                                                      \
    value = scramble (value, n, cells, N_CELLS - 1);                           \
    break;

int
main (int argc, char **argv)
{
  int rounds = start (argc, argv) ? 100 : 20;
  uint64_t value = 1;
  for (int i = 0; i < PROGRAM_LENGTH; i++)
    program[i] = below (1024);
  for (int round = 0; round < rounds; round++)
    for (int i = 0; i < PROGRAM_LENGTH; i++)
      switch (program[i])
        {
          REPEAT_1024 (CASE)
        }
  return finish (value);
}
