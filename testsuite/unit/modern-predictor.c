/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the modern predictor must learn, and what it cannot know.  */
#include "predictors.h"
#include "random.h"

enum
{
  /* Misses are counted over STEPS, after as many to learn in.  */
  STEPS = 50000,
  PERCENT = STEPS / 100,
  OURS = 0x4000,
  OTHER = 0x5000
};

/* Show PREDICTOR step number I of a program with the parameter N, and return
   whether the branch at OURS was missed.  */
typedef bool program (struct annot_predictor *predictor, int i, int n);

static int
misses_on (const char *machine, program *step, int n)
{
  struct annot_predictor *predictor = new_predictor (machine);
  srandom (1);
  int misses = 0;
  for (int i = 0; i < 2 * STEPS; i++)
    misses += step (predictor, i, n) && i >= STEPS;
  return misses;
}

static int
misses (program *step, int n)
{
  return misses_on ("generic", step, n);
}

/* A random number that depends on I alone.  */
static uint32_t
scramble (uint32_t i)
{
  for (int round = 0; round < 3; round++)
    i = (i ^ i >> 15) * 0x2c1b3c6d + 1;
  return i >> 16;
}

static bool
periodic (struct annot_predictor *predictor, int i, int period)
{
  return misses_branch (predictor, OURS, scramble (i % period) & 1);
}

TEST (long_patterns_are_learnt)
{
  CU_ASSERT_EQUAL (misses (periodic, 50), 0);
  CU_ASSERT (misses (periodic, 1000) < PERCENT);
  CU_ASSERT (misses (periodic, 10000) < 10 * PERCENT);
}

TEST (that_takes_history)
{
  CU_ASSERT (misses_on ("generic,BTB_history_size=4", periodic, 1000)
             > 30 * PERCENT);
}

static bool
biased (struct annot_predictor *predictor, int i, int percent)
{
  (void)i;
  return misses_branch (predictor, OURS, (int)pick (100) < percent);
}

TEST (a_random_branch_is_missed_at_least_as_often_as_its_rarer_way)
{
  int even = misses (biased, 50), uneven = misses (biased, 97);
  CU_ASSERT (even > 49 * PERCENT && even < 51 * PERCENT);
  CU_ASSERT (uneven > 2.7 * PERCENT && uneven < 4 * PERCENT);
}

static bool
loop (struct annot_predictor *predictor, int i, int trips)
{
  return misses_branch (predictor, OURS, (i + 1) % trips);
}

TEST (only_a_long_loop_pays_for_its_exit)
{
  CU_ASSERT_EQUAL (misses (loop, 10), 0);
  CU_ASSERT_EQUAL (misses (loop, 25), 0);
  CU_ASSERT_EQUAL (misses (loop, 100), STEPS / 100);
  CU_ASSERT_EQUAL (misses (loop, 1000), STEPS / 1000);
}

/* Ours is the xor of two random branches, after CONSTANTS that never vary.  */
static bool
derived (struct annot_predictor *predictor, int i, int constants)
{
  (void)i;
  bool first = pick (2), second = pick (2);
  misses_branch (predictor, OTHER, first);
  misses_branch (predictor, OTHER + 2, second);
  for (int n = 0; n < constants; n++)
    misses_branch (predictor, OTHER + 4 + 2 * n, n % 2);
  return misses_branch (predictor, OURS, first != second);
}

/* The mispredictions of a pattern with noise, if they are asked for after every
   INTERVAL branches.  */
static uint64_t
misses_when_asked (int interval)
{
  struct annot_predictor *predictor = new_predictor ("generic");
  static uint16_t missed[STEPS + 1];
  struct annot_score score = { missed };
  for (int i = 1; i <= STEPS; i++)
    {
      bool taken = scramble (i % 7) % 2 != (scramble (i) % 10 == 0);
      annot_predict (
          predictor,
          &(struct annot_branch){ .address = OURS, .id = 1, .taken = taken },
          &score);
      if (i % interval == 0 || i == STEPS)
        annot_complete_score (predictor, &score);
    }
  return score.end - missed;
}

TEST (asking_for_the_score_does_not_change_it)
{
  uint64_t at_the_end = misses_when_asked (STEPS);
  CU_ASSERT (at_the_end > 9 * PERCENT && at_the_end < 15 * PERCENT);
  CU_ASSERT_EQUAL (misses_when_asked (1), at_the_end);
  CU_ASSERT_EQUAL (misses_when_asked (101), at_the_end);
}

TEST (a_branch_that_follows_from_others_is_learnt)
{
  CU_ASSERT (misses (derived, 0) < PERCENT);
}

TEST (constant_branches_take_no_room_in_the_history)
{
  CU_ASSERT (misses_on ("generic,BTB_history_size=6", derived, 8) < PERCENT);
}

static uint64_t
handler (unsigned opcode)
{
  return UINT64_C (0x555555554000) + 48 * opcode;
}

/* An interpreter with 16 opcodes goes round a loop of LENGTH.  */
static bool
dispatch (struct annot_predictor *predictor, int i, int length)
{
  return misses_jump (predictor, OURS, handler (scramble (i % length) % 16));
}

TEST (an_interpreted_loop_is_learnt)
{
  CU_ASSERT_EQUAL (misses (dispatch, 1), 0);
  CU_ASSERT_EQUAL (misses (dispatch, 20), 0);
  CU_ASSERT (misses (dispatch, 200) < 5 * PERCENT);
}

TEST (random_targets_are_right_one_time_in_sixteen)
{
  int missed = misses (dispatch, 2 * STEPS);
  CU_ASSERT (missed > 93 * PERCENT && missed < 95 * PERCENT);
}

/* A random branch chooses between the first target and number N.  */
static bool
chosen_target (struct annot_predictor *predictor, int i, int n)
{
  (void)i;
  bool choice = pick (2);
  misses_branch (predictor, OTHER, choice);
  return misses_jump (predictor, OURS, handler (choice * n));
}

TEST (a_target_that_follows_from_a_branch_is_learnt)
{
  CU_ASSERT (misses (chosen_target, 1) < PERCENT);
}

static bool
rare_target (struct annot_predictor *predictor, int i, int percent)
{
  (void)i;
  misses_branch (predictor, OTHER, pick (2));
  return misses_jump (predictor, OURS, handler ((int)pick (100) < percent));
}

/* The last target alone would be wrong twice for each.  */
TEST (a_rare_target_costs_at_most_about_two_misses)
{
  int missed = misses (rare_target, 2);
  CU_ASSERT (missed > 1.8 * PERCENT && missed < 4.5 * PERCENT);
}
