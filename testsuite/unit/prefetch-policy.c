/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "optimize/prefetch/policy.h"

#include "unit.h"

/* A prefetch is to go out 3 * (270 + 30) = 900 cycles early.  */
static const struct annot_machine machine = {
  .caches
  = { [ANNOT_L2].size_bytes = 1 << 20, [ANNOT_LLCACHE].size_bytes = 32 << 20 },
  .latencies
  = { .llcache = 40, .memory = 270, .page_walk = 30, .mispredict = 15 }
};

/* Both run two instructions of a loop in a cycle.  */
static const struct annot_core small_core = { "small", 4, 180, 24 };
static const struct annot_core large_core = { "large", 4, 450, 120 };
static const struct annot_hardware small = { &machine, &small_core };
static const struct annot_hardware large = { &machine, &large_core };

static struct annot_loop_figures
loop_of (uint64_t instructions_each, uint64_t mispredicts_each)
{
  return (struct annot_loop_figures){ .iterations = 1000,
                                      .instructions = 1000 * instructions_each,
                                      .mispredicts = 1000 * mispredicts_each };
}

static unsigned
distance (struct annot_loop_figures loop, double run)
{
  struct annot_proposal proposal = { .loop = loop, .run = run };
  return annot_prefetch_distance (small, &proposal);
}

/* Each of 1000 iterations misses L2.  It has so many INSTRUCTIONS, of which
   WAITING need the load, and gets 10 more.  */
static struct annot_proposal
gather (uint64_t instructions, uint64_t waiting, uint64_t memory_misses)
{
  return (struct annot_proposal){ .access = { .executions = 1000,
                                              .misses = 1000,
                                              .memory_misses = memory_misses },
                                  .loop = loop_of (instructions, 0),
                                  .waiting = loop_of (waiting, 0),
                                  .added = 10,
                                  .run = 1e9 };
}

TEST (an_access_needs_enough_misses_and_a_high_enough_share)
{
  struct annot_access_figures access = { .executions = 100000, .misses = 3000 };
  CU_ASSERT_TRUE (annot_misses_often (&access));
  access.misses = 2999;
  CU_ASSERT_FALSE (annot_misses_often (&access));
  access.executions = access.misses = 999;
  CU_ASSERT_FALSE (annot_misses_often (&access));
}

TEST (misses_alone_must_be_many_more)
{
  struct annot_access_figures access = { .misses = 100000 };
  CU_ASSERT_TRUE (annot_misses_often (&access));
  access.misses--;
  CU_ASSERT_FALSE (annot_misses_often (&access));
}

TEST (the_distance_covers_the_lead)
{
  CU_ASSERT_EQUAL (distance (loop_of (120, 0), 1e6), 900 / 60);
  CU_ASSERT_EQUAL (distance (loop_of (120, 2), 1e6), 900 / (60 + 30));

  struct annot_loop_figures calling = loop_of (60, 0);
  calling.calls = 2000;
  CU_ASSERT_EQUAL (distance (calling, 1e6), 900 / 60);

  struct annot_loop_figures unmeasured = { .statements = 90 };
  CU_ASSERT_EQUAL (distance (unmeasured, 1e6), 900 / 45);
}

TEST (the_distance_has_limits)
{
  CU_ASSERT_EQUAL (distance (loop_of (6, 0), 1e6), 32);
  CU_ASSERT_EQUAL (distance (loop_of (6000, 0), 1e6), 4);
  CU_ASSERT_EQUAL (distance (loop_of (6, 0), 40), 10);
  CU_ASSERT_EQUAL (distance (loop_of (6, 0), 15), 0);
}

TEST (a_core_that_takes_more_misses_gets_a_longer_distance)
{
  struct annot_proposal tight = gather (5, 1, 1000);
  CU_ASSERT_EQUAL (annot_prefetch_distance (small, &tight), 32);
  CU_ASSERT_EQUAL (annot_prefetch_distance (large, &tight), 120);
  CU_ASSERT_EQUAL (annot_distance_limit (large, 3), 40);
  CU_ASSERT_EQUAL (annot_distance_limit (large, 30), 16);
}

TEST (each_load_of_a_chain_is_a_stage_behind_the_one_before)
{
  CU_ASSERT_EQUAL (annot_staged_distance (10, 64, 2, 2), 30);
  CU_ASSERT_EQUAL (annot_staged_distance (10, 64, 0, 2), 10);
  CU_ASSERT_EQUAL (annot_staged_distance (32, 64, 2, 2), 63);
  CU_ASSERT_EQUAL (annot_staged_distance (32, 64, 0, 2), 21);
}

TEST (a_core_overlaps_iterations_until_something_is_full)
{
  struct annot_proposal loop = gather (10, 1, 1000);
  CU_ASSERT_DOUBLE_EQUAL (annot_forecast_of (large, &loop).overlap, 450 / 10.,
                          1e-9);
  loop.waiting = loop_of (9, 0);
  CU_ASSERT_DOUBLE_EQUAL (annot_forecast_of (large, &loop).overlap, 90 / 9.,
                          1e-9);
  loop.loop.mispredicts = 400;
  CU_ASSERT_DOUBLE_EQUAL (annot_forecast_of (large, &loop).overlap, 10, 1e-9);
  loop.waiting.mispredicts = 400;
  CU_ASSERT_DOUBLE_EQUAL (annot_forecast_of (large, &loop).overlap, 2, 1e-9);
}

TEST (a_rare_miss_has_few_others_to_overlap_with)
{
  /* Ten iterations overlap, and one in ten misses.  They work for 50 cycles. */
  struct annot_proposal loop = gather (10, 9, 100);
  loop.access.misses = 100;
  CU_ASSERT_DOUBLE_EQUAL (annot_forecast_of (large, &loop).without,
                          5 + 0.1 * (300 - 50) / (1 + 9 * 0.1), 1e-3);
}

TEST (a_stream_meets_more_new_lines_than_a_stack)
{
  struct annot_access_figures access
      = { .executions = 8000, .d1_misses = 1000 };
  CU_ASSERT_FALSE (annot_retraces (&access, -8));
  access.d1_misses = 200;
  CU_ASSERT (annot_retraces (&access, -8));
  CU_ASSERT_FALSE (annot_retraces (&access, 0));
}

TEST (a_scout_pays_if_its_loop_has_more_trips_than_overlap)
{
  /* Two iterations overlap, and each has one miss of 300 cycles.  */
  struct annot_proposal loop = gather (48, 45, 1000);
  loop.is_scout = true;
  loop.loop.trips = 12;
  struct annot_forecast cycles = annot_forecast_of (large, &loop);
  CU_ASSERT_DOUBLE_EQUAL (cycles.without, 24 + 300 / 2., 1e-3);
  CU_ASSERT_DOUBLE_EQUAL (cycles.with, 24 + 10 * 0.38 + 300 / 12., 1e-3);
  CU_ASSERT (annot_may_have_scout (&loop.loop));

  loop.loop.trips = 2;
  CU_ASSERT_FALSE (annot_prefetch_pays (large, &loop));
  loop.loop.trips = ANNOT_LONG_TRIPS;
  CU_ASSERT_FALSE (annot_may_have_scout (&loop.loop));
}

TEST (a_forecast_weighs_stalls_against_instructions)
{
  struct annot_proposal loop = gather (10, 9, 1000);
  struct annot_forecast cycles = annot_forecast_of (large, &loop);
  CU_ASSERT_DOUBLE_EQUAL (cycles.without, 5 + 300 / 10., 1e-3);
  CU_ASSERT_DOUBLE_EQUAL (cycles.with, 5 + 10 * 0.38, 1e-3);
  CU_ASSERT_DOUBLE_EQUAL (annot_forecast_of (small, &loop).with, 300 / 24.,
                          1e-3);

  /* A quarter of the iterations come too early for a prefetch.  */
  loop.run = 400;
  CU_ASSERT_DOUBLE_EQUAL (annot_forecast_of (large, &loop).with, 8.8 + 30 / 4.,
                          1e-3);
}

TEST (misses_that_stop_in_the_last_cache_pay_only_if_much_waits)
{
  struct annot_proposal tight = gather (5, 1, 0), heavy = gather (20, 18, 0);
  CU_ASSERT_FALSE (annot_prefetch_pays (large, &tight));
  CU_ASSERT_TRUE (annot_prefetch_pays (large, &heavy));
}

TEST (a_core_that_is_full_of_short_misses_works_while_they_pass)
{
  struct annot_proposal tight = gather (5, 1, 0);
  tight.added = 3;
  CU_ASSERT_DOUBLE_EQUAL (annot_forecast_of (small, &tight).without,
                          2.5 + 300 / 16. / 24, 1e-3);
  CU_ASSERT_FALSE (annot_prefetch_pays (small, &tight));
}

TEST (a_table_counts_as_cached_where_a_prefetch_stops_paying)
{
  struct annot_proposal light = gather (10, 1, 1000),
                        heavy = gather (20, 18, 1000);
  CU_ASSERT_EQUAL (annot_cached_bytes (large, &heavy), 1 << 20);
  CU_ASSERT_EQUAL (annot_cached_bytes (large, &light), 8 << 20);

  /* This one seems to have been trained on 4M.  */
  light.access.misses = 750;
  CU_ASSERT_EQUAL (annot_cached_bytes (large, &light), 2 << 20);
}

TEST (later_links_of_a_chain_have_fewer_of_its_misses)
{
  struct annot_proposal link = gather (10, 1, 0);
  struct annot_access_figures all = link.access;
  struct annot_loop_figures chain = { .trips = 2 };
  link.access = annot_share_of_trip (&all, &chain, 2);
  CU_ASSERT_EQUAL (link.access.misses, 125);
  CU_ASSERT_TRUE (annot_is_common_link (&link));
  link.access = annot_share_of_trip (&all, &chain, 3);
  CU_ASSERT_FALSE (annot_is_common_link (&link));
}

TEST (a_stride_must_be_long_and_steady)
{
  struct annot_access_figures access
      = { .d1_misses = 100, .stride_bytes = -128, .stride_misses = 60 };
  CU_ASSERT_TRUE (annot_has_long_stride (&access));
  access.stride_misses = 59;
  CU_ASSERT_FALSE (annot_has_long_stride (&access));
  access.stride_misses = 100;
  access.stride_bytes = 127;
  CU_ASSERT_FALSE (annot_has_long_stride (&access));
  CU_ASSERT_FALSE (annot_hardware_follows (INT64_MIN));
}

TEST (a_run_ends_at_each_miss_that_is_off_the_stride)
{
  struct annot_access_figures access
      = { .executions = 1600, .d1_misses = 100, .stride_misses = 90 };
  CU_ASSERT_EQUAL (annot_stride_run (&access), 160);
  access.stride_misses = 200;
  CU_ASSERT_EQUAL (annot_stride_run (&access), 1600);
  access.stride_misses = 0;
  CU_ASSERT_EQUAL (annot_stride_run (&access), 0);
}

TEST (each_entry_and_each_call_breaks_a_run)
{
  struct annot_loop_figures loop = { .iterations = 1000, .trips = 250 };
  CU_ASSERT_EQUAL (annot_executions_between_calls (6000, &loop, false, 0),
                   1500);
  CU_ASSERT_EQUAL (annot_executions_between_calls (6000, &loop, true, 2), 1000);
  loop.iterations = 0;
  CU_ASSERT_EQUAL (annot_executions_between_calls (6000, &loop, true, 6), 200);
}

TEST (calls_that_were_not_counted_may_be_frequent)
{
  struct annot_loop_figures loop = { .trips = 250 };
  CU_ASSERT_EQUAL (annot_executions_between_calls (0, &loop, false, 0), 250);
  CU_ASSERT_EQUAL (annot_executions_between_calls (0, &loop, true, 0), 0);
}

TEST (a_relay_is_for_a_short_function_that_misses_in_most_calls)
{
  struct annot_callee_figures callee
      = { .entries = 4000, .instructions = 4000000, .misses = 2000 };
  CU_ASSERT_TRUE (annot_relay_pays (&callee));
  CU_ASSERT_EQUAL (annot_share_of_calls (&callee, 1000).misses, 500);
  callee.misses--;
  CU_ASSERT_FALSE (annot_relay_pays (&callee));
  callee.misses++;
  callee.instructions += 4000;
  CU_ASSERT_FALSE (annot_relay_pays (&callee));
  callee.entries = 0;
  CU_ASSERT_FALSE (annot_relay_pays (&callee));
}

TEST (inner_trips_are_rounded_and_limited)
{
  const double trips[] = { 0, 0.2, 2.4, 2.6, 1e30 };
  const unsigned expected[] = { 4, 1, 2, 3, 8 };
  for (int i = 0; i < 5; i++)
    CU_ASSERT_EQUAL (annot_inner_trips (
                         &(struct annot_loop_figures){ .trips = trips[i] }, 1),
                     expected[i]);
}

TEST (an_inner_loop_is_followed_further_if_its_trips_vary_or_share_lines)
{
  struct annot_loop_figures inner
      = { .trips = 5, .iterations = 1000, .mispredicts = 200 };
  CU_ASSERT_EQUAL (annot_inner_trips (&inner, 1), 8);
  inner.most_trips = 6;
  CU_ASSERT_EQUAL (annot_inner_trips (&inner, 1), 6);
  inner = (struct annot_loop_figures){ .trips = 100 };
  CU_ASSERT_EQUAL (annot_inner_trips (&inner, 16), 64);
}

TEST (a_search_is_random_if_enough_steps_are_mispredicted)
{
  struct annot_access_figures access = { .executions = 100 };
  CU_ASSERT_TRUE (annot_search_is_random (&access, 15));
  CU_ASSERT_FALSE (annot_search_is_random (&access, 14));
}

TEST (a_descent_is_followed_while_its_candidates_fit_a_line)
{
  CU_ASSERT_EQUAL (annot_descent_steps (4), 3);
  CU_ASSERT_EQUAL (annot_descent_steps (8), 2);
  CU_ASSERT_EQUAL (annot_descent_steps (100), 1);
}
