/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Inferring counts from evidence.  */

#include "optimize/counts/flow.h"

#include "random.h"
#include "unit.h"

#define LENGTH(array) (sizeof (array) / sizeof *(array))
#define SEEN(how, times)                                                       \
  {                                                                            \
    .evidence = ANNOT_##how, .seen = (times)                                   \
  }
#define UNSEEN                                                                 \
  {                                                                            \
    .evidence = ANNOT_UNSEEN                                                   \
  }
#define INFER(blocks, edges)                                                   \
  annot_infer_counts (                                                         \
      &(struct annot_flow){ blocks, LENGTH (blocks), edges, LENGTH (edges) })

/* The entry; block 1, which goes to 2 with a guess of 80% or else to 3; their
   join; and the exit.  */
static void
infer_diamond (struct annot_flow_block blocks[6])
{
  struct annot_flow_edge edges[]
      = { { 0, 1, 1, 0 }, { 1, 2, 0.8, 0 }, { 1, 3, 0.2, 0 },
          { 2, 4, 1, 0 }, { 3, 4, 1, 0 },   { 4, 5, 1, 0 } };
  annot_infer_counts (&(struct annot_flow){ blocks, 6, edges, LENGTH (edges) });
}

TEST (a_gap_is_filled_and_a_short_count_raised)
{
  struct annot_flow_block blocks[]
      = { UNSEEN, SEEN (COUNTED, 100), SEEN (COUNTED, 30),
          UNSEEN, SEEN (LIKELY, 90),   UNSEEN };
  infer_diamond (blocks);
  CU_ASSERT_EQUAL (blocks[0].count, 100);
  CU_ASSERT_EQUAL (blocks[2].count, 30);
  CU_ASSERT_EQUAL (blocks[3].count, 70);
  CU_ASSERT_EQUAL (blocks[4].count, 100);
}

TEST (arms_with_no_evidence_share_by_the_guess)
{
  struct annot_flow_block blocks[]
      = { UNSEEN, SEEN (COUNTED, 100), UNSEEN, UNSEEN, UNSEEN, UNSEEN };
  infer_diamond (blocks);
  CU_ASSERT_EQUAL (blocks[2].count, 80);
  CU_ASSERT_EQUAL (blocks[3].count, 20);
}

TEST (a_lower_bound_only_limits_the_guess)
{
  for (uint64_t least = 5; least <= 50; least += 45)
    {
      struct annot_flow_block blocks[] = { UNSEEN, SEEN (COUNTED, 100),
                                           UNSEEN, SEEN (AT_LEAST, least),
                                           UNSEEN, UNSEEN };
      infer_diamond (blocks);
      CU_ASSERT_EQUAL (blocks[3].count, least == 5 ? 20 : 50);
    }
}

TEST (only_a_counted_zero_is_believed)
{
  const struct annot_flow_block arms[]
      = { SEEN (COUNTED, 0),
          SEEN (LIKELY, 0),
          UNSEEN,
          { .evidence = ANNOT_COUNTED, .has_run = true } };
  for (size_t i = 0; i < LENGTH (arms); i++)
    {
      struct annot_flow_block blocks[]
          = { UNSEEN, SEEN (COUNTED, 100), SEEN (COUNTED, 100), arms[i], UNSEEN,
              UNSEEN };
      infer_diamond (blocks);
      CU_ASSERT_EQUAL (blocks[3].count, i > 0);
    }
}

TEST (a_loop_with_no_evidence_keeps_its_guessed_trips)
{
  struct annot_flow_block blocks[] = {
    { .evidence = ANNOT_COUNTED, .seen = 7 }, { .rounds = 9 }, UNSEEN, UNSEEN
  };
  struct annot_flow_edge edges[]
      = { { 0, 1, 1, 0 }, { 1, 2, 0.9, 0 }, { 1, 3, 0.1, 0 }, { 2, 1, 1, 0 } };
  INFER (blocks, edges);
  CU_ASSERT_EQUAL (blocks[1].count, 70);
  CU_ASSERT_EQUAL (edges[3].count, 63);
}

TEST (a_call_need_not_return)
{
  struct annot_flow_block blocks[]
      = { UNSEEN,
          { .evidence = ANNOT_COUNTED, .seen = 100, .may_leave = true },
          SEEN (COUNTED, 60),
          UNSEEN };
  struct annot_flow_edge edges[]
      = { { 0, 1, 1, 0 }, { 1, 2, 1, 0 }, { 2, 3, 1, 0 } };
  INFER (blocks, edges);
  CU_ASSERT_EQUAL (blocks[1].count, 100);
  CU_ASSERT_EQUAL (blocks[2].count, 60);
}

TEST (a_loop_that_ran_was_entered)
{
  struct annot_flow_block blocks[]
      = { UNSEEN, SEEN (COUNTED, 0), SEEN (COUNTED, 50), UNSEEN };
  struct annot_flow_edge edges[]
      = { { 0, 1, 1, 0 }, { 1, 2, 1, 0 }, { 2, 2, 0.9, 0 }, { 2, 3, 0.1, 0 } };
  INFER (blocks, edges);
  CU_ASSERT_EQUAL (blocks[0].count, 1);
  CU_ASSERT_EQUAL (blocks[1].count, 1);
  CU_ASSERT_EQUAL (blocks[2].count, 50);
}

static int64_t
price_of (const struct annot_arc *arc, int64_t flow)
{
  return flow < arc->wish ? (arc->wish - flow) * arc->prices.below
                          : (flow - arc->wish) * arc->prices.above;
}

enum
{
  NODES = 12,
  ARCS = 30
};

/* Whether one more unit round some cycle would cost less, by Bellman and Ford.
 */
static bool
can_be_improved (const struct annot_arc *arcs)
{
  int64_t distances[NODES] = { 0 };
  bool has_changed = true;
  for (int round = 0; round <= NODES && has_changed; round++)
    {
      has_changed = false;
      for (int step = 0; step < 2 * ARCS; step++)
        {
          const struct annot_arc *arc = &arcs[step / 2];
          int64_t flow = arc->flow + (step % 2 ? -1 : 1);
          int64_t *end = &distances[step % 2 ? arc->from : arc->to];
          int64_t distance = distances[step % 2 ? arc->to : arc->from]
                             + price_of (arc, flow) - price_of (arc, arc->flow);
          if (flow >= 0 && distance < *end)
            {
              *end = distance;
              has_changed = true;
            }
        }
    }
  return has_changed;
}

TEST (any_wishes_give_the_cheapest_circulation)
{
  srandom (1);
  for (int trial = 0; trial < 300; trial++)
    {
      struct annot_arc arcs[ARCS];
      for (int i = 0; i < ARCS; i++)
        arcs[i] = (struct annot_arc){ .from = pick (NODES),
                                      .to = pick (NODES),
                                      .wish = ANNOT_MAX_FLOW >> pick (44),
                                      .prices = { (int32_t)pick (5),
                                                  (int32_t)pick (5) } };
      annot_circulate (arcs, ARCS, NODES);

      int64_t balances[NODES] = { 0 };
      for (int i = 0; i < ARCS; i++)
        {
          CU_ASSERT_TRUE (arcs[i].flow >= 0);
          balances[arcs[i].from] -= arcs[i].flow;
          balances[arcs[i].to] += arcs[i].flow;
        }
      for (int node = 0; node < NODES; node++)
        CU_ASSERT_EQUAL (balances[node], 0);
      CU_ASSERT_FALSE (can_be_improved (arcs));
    }
}
