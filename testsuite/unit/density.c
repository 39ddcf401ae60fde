/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fitting counts to samples, and the random walk beneath that.  */

#include "optimize/counts/density.h"

#include "optimize/counts/walk.h"

#include "random.h"
#include "unit.h"

/* The percentage for the first of two arms of one size, guessed even.  */
static double
first_arm_percent (double first_samples, double second_samples)
{
  struct annot_flow_block blocks[4] = { 0 };
  struct annot_flow_edge edges[]
      = { { 0, 1, 0.5, 0 }, { 0, 2, 0.5, 0 }, { 1, 3, 1, 0 }, { 2, 3, 1, 0 } };
  const struct annot_sampled_block sampled[]
      = { { 0, 0 }, { first_samples, 8 }, { second_samples, 8 }, { 0, 0 } };
  CU_ASSERT_TRUE (
      annot_fit_samples (&(struct annot_flow){ blocks, 4, edges, 4 }, sampled));
  CU_ASSERT_DOUBLE_EQUAL (blocks[1].count + blocks[2].count, blocks[0].count,
                          1e-6 * (double)blocks[0].count);
  return 100.0 * (double)edges[0].count / (double)blocks[0].count;
}

TEST (more_samples_move_a_guess_further)
{
  CU_ASSERT_DOUBLE_EQUAL (first_arm_percent (7, 7), 50, 0.1);
  double one = first_arm_percent (1, 0), ten = first_arm_percent (10, 0);
  CU_ASSERT_TRUE (55 < one && one < 70);
  CU_ASSERT_TRUE (80 < ten && ten < 95);
  CU_ASSERT_DOUBLE_EQUAL (first_arm_percent (0, 10), 100 - ten, 0.1);
}

TEST (counts_too_large_keep_their_proportions)
{
  double percent = first_arm_percent (1e15, 1e14);
  CU_ASSERT_TRUE (70 < percent && percent < 91);
}

/* 8 bytes and 8 for the arrival: 16 samples make one sample a byte.  */
TEST (samples_count_by_the_byte)
{
  struct annot_flow_block blocks[2] = { 0 };
  struct annot_flow_edge edge = { 0, 1, 1, 0 };
  struct annot_flow flow = { blocks, 2, &edge, 1 };
  struct annot_sampled_block sampled[] = { { 16, 8 }, { 0, 0 } };
  CU_ASSERT_TRUE (annot_fit_samples (&flow, sampled));
  CU_ASSERT_DOUBLE_EQUAL (blocks[0].count, ANNOT_BYTES_PER_SAMPLE, 1);
  sampled[0].samples = 0;
  CU_ASSERT_FALSE (annot_fit_samples (&flow, sampled));
}

TEST (a_loop_with_no_way_out_has_a_count)
{
  struct annot_flow_block blocks[3] = { 0 };
  struct annot_flow_edge edges[] = { { 0, 1, 1, 0 }, { 1, 1, 1, 0 } };
  const struct annot_sampled_block sampled[]
      = { { 0, 8 }, { 16, 8 }, { 0, 0 } };
  CU_ASSERT_TRUE (
      annot_fit_samples (&(struct annot_flow){ blocks, 3, edges, 2 }, sampled));
  CU_ASSERT_EQUAL (blocks[0].count, 1);
  CU_ASSERT_DOUBLE_EQUAL (blocks[1].count, ANNOT_BYTES_PER_SAMPLE, 2);
}

enum
{
  MOST_BLOCKS = 2000
};

/* Each block goes on to the next, or else to any.  */
struct maze
{
  struct annot_flow flow;
  struct annot_flow_edge edges[2 * MOST_BLOCKS];
  double probabilities[2 * MOST_BLOCKS];
  double visits[MOST_BLOCKS];
};

static struct annot_walk *
make_maze (struct maze *maze, uint32_t n_blocks)
{
  maze->flow
      = (struct annot_flow){ NULL, n_blocks, maze->edges, 2 * (n_blocks - 1) };
  for (uint32_t i = 0; i < maze->flow.n_edges; i++)
    {
      uint32_t to = i % 2 ? 1 + (uint32_t)pick (n_blocks - 1) : i / 2 + 1;
      maze->edges[i] = (struct annot_flow_edge){ .from = i / 2, .to = to };
      maze->probabilities[i] = i % 2 ? 0.25 : 0.75;
    }
  return annot_walk_new (&maze->flow);
}

TEST (a_walk_balances_in_loops_of_any_shape)
{
  enum
  {
    BLOCKS = 12
  };
  static struct maze maze;
  srandom (1);
  for (int trial = 0; trial < 200; trial++)
    {
      struct annot_walk *walk = make_maze (&maze, BLOCKS);
      CU_ASSERT_TRUE (annot_walk_solve (walk, maze.probabilities, maze.visits));
      double values[BLOCKS], earned[BLOCKS], inflows[BLOCKS] = { 1 };
      for (int b = 0; b < BLOCKS; b++)
        values[b] = earned[b] = (double)pick (10);
      annot_walk_look_ahead (walk, values);
      annot_walk_free (walk);

      for (uint32_t i = 0; i < maze.flow.n_edges; i++)
        {
          const struct annot_flow_edge *e = &maze.edges[i];
          inflows[e->to] += maze.probabilities[i] * maze.visits[e->from];
          earned[e->from] += maze.probabilities[i] * values[e->to];
        }
      for (int b = 0; b < BLOCKS; b++)
        {
          CU_ASSERT_DOUBLE_EQUAL (maze.visits[b], inflows[b], 1e-5);
          CU_ASSERT_DOUBLE_EQUAL (values[b], earned[b], 1e-5);
        }
    }
}

TEST (a_great_tangle_is_given_up)
{
  static struct maze maze;
  srandom (1);
  struct annot_walk *walk = make_maze (&maze, MOST_BLOCKS);
  CU_ASSERT_FALSE (annot_walk_solve (walk, maze.probabilities, maze.visits));
  annot_walk_free (walk);
}
