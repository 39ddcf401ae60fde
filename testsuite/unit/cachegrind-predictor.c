/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cachegrind's predictors against a reference: 16,384 two-bit counters, chosen
   by 7 bits of history and 7 of the address, and 512 last targets.  */
#include "predictors.h"
#include "random.h"

struct reference
{
  unsigned histories, history;
  int counters[128][128];
  uint64_t targets[512];
};

static bool
reference_misses_branch (struct reference *reference, uint32_t address,
                         bool taken)
{
  int *counter = &reference->counters[reference->history][address % 128];
  bool guess = *counter >= 2;
  if (taken && *counter < 3)
    ++*counter;
  if (!taken && *counter > 0)
    --*counter;
  reference->history = (2 * reference->history + taken) % reference->histories;
  return guess != taken;
}

static bool
reference_misses_jump (struct reference *reference, uint32_t address,
                       uint64_t target)
{
  uint64_t guess = reference->targets[address % 512];
  reference->targets[address % 512] = target;
  return guess != target;
}

static void
compare (const char *machine, unsigned history_bits)
{
  const int steps = 200000;
  static struct reference reference;
  reference = (struct reference){ .histories = 1 << history_bits };
  struct annot_predictor *predictor = new_predictor (machine);
  srandom (1);

  int misses = 0, wrong = 0;
  for (int step = 0; step < steps; step++)
    {
      /* Many addresses agree in their low bits.  */
      unsigned which = pick (40);
      uint32_t address = 64 * which + which % 3;
      bool missed;
      if (pick (4))
        {
          bool taken = pick (40) < which;
          missed = reference_misses_branch (&reference, address, taken);
          wrong += misses_branch (predictor, address, taken) != missed;
        }
      else
        {
          uint64_t target = which + ((uint64_t)(pick (8) == 0) << 40);
          missed = reference_misses_jump (&reference, address, target);
          wrong += misses_jump (predictor, address, target) != missed;
        }
      misses += missed;
    }
  CU_ASSERT_EQUAL (wrong, 0);
  CU_ASSERT (misses > steps / 10 && misses < steps * 6 / 10);
}

TEST (it_agrees_with_the_reference) { compare ("cachegrind", 7); }

TEST (its_history_can_be_shortened)
{
  compare ("cachegrind,BTB_history_size=3", 3);
  compare ("cachegrind,BTB_history_size=0", 0);
}
