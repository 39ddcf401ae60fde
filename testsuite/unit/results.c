/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/data/traits.h"

#include "profiles.h"
#include "analysis/query.h"

static struct annot_results
results_of (const char *text, enum annot_grouping grouping)
{
  struct annot_profile profile = parse (text);
  struct annot_results results;
  struct annot_error error;
  CU_ASSERT_FATAL (annot_answer_query (
      &results, &profile, &(struct annot_query){ .grouping = grouping },
      &error));
  return results;
}

TEST (a_kind_is_the_first_that_applies)
{
  struct annot_results results
      = results_of ("begin f 0 0 16 1\n"
                    "1 calls 1\n1 indirect_branches 1\n"
                    "2 branches 1\n2 prefetches 1\n"
                    "3 indirect_branches 1\n"
                    "4 prefetches 1\n4 reads 1\n"
                    "5 writes 1\n5 branches 1\n"
                    "6 reads 1\n6 writes 0\n6 predicates 1\n"
                    "7 executions 1\n"
                    "8 line 3\n"
                    "9 predicates 1\n"
                    "1000000002 reads 1\n"
                    "end f\n",
                    ANNOT_BY_SITE);
  static const char *const kinds[]
      = { "call", "branch",  "branch",    "prefetch", "store",
          "load", "compute", "predicate", "spill" };
  CU_ASSERT_EQUAL_FATAL (results.sites.count, 9);
  for (size_t i = 0; i < results.sites.count; i++)
    CU_ASSERT_STRING_EQUAL (results.sites.rows[i]->site->kind, kinds[i]);
}

/* Two programs, each with a main; one inlines its static f.  */
static const char two_programs[]
    = "begin main 1 0 3 1\nsource s /a.c\n"
      "3 line 10\n4 calls:puts 2\n4 calls:f 1\nend main\n"
      "begin main 1 0 4 1\nsource s /b.c\n"
      "3 line 20\n3 mispredicts 5\n4 calls:puts 5\n4 calls:abs 6\nend main\n"
      "begin f 1 0 4 1\nsource s /b.c\n"
      "1 line 2\n1 d1_misses 3\n2 line 3\n2 d1_misses 2\nend f\n"
      "begin f<main:3 1 0 2 1\nsource s /b.c\n"
      "1 line 2\n1 d1_misses 4\nend f<main:3\n";

TEST (without_stalls_sites_are_ranked_by_misses_and_mispredictions)
{
  struct annot_results results = results_of (two_programs, ANNOT_BY_SITE);
  CU_ASSERT_EQUAL_FATAL (results.sites.count, 6);
  CU_ASSERT_EQUAL (results.sites.rows[0]->position.line, 20);
  const struct annot_function_copy *inlined = results.sites.rows[1]->site->copy;
  CU_ASSERT_STRING_EQUAL (inlined->function, "f");
  CU_ASSERT_EQUAL_FATAL (inlined->depth, 1);
  CU_ASSERT_EQUAL (inlined->caller->position.line, 20);
}

/* Op 1 misses most, op 2 stalls most in all, and op 3 stalls most for data.  */
TEST (stalls_decide_the_rankings)
{
  struct annot_results results = results_of (
      "begin f 0 0 8 1\n1 d1_misses 9\n1 stall_cycles 90\n"
      "2 d1_misses 1\n2 stall_cycles 900\n2 branch_stall_cycles 890\n"
      "3 d1_misses 2\n3 stall_cycles 500\n4 instructions 1\nend f\n",
      ANNOT_BY_SITE);
  CU_ASSERT_EQUAL (results.sites.rows[0]->site->op, 2);
  struct annot_ranking data = results.missing[ANNOT_SIDE_DATA];
  CU_ASSERT_EQUAL_FATAL (data.count, 3);
  CU_ASSERT_EQUAL (data.rows[0]->site->op, 3);
  CU_ASSERT_EQUAL (data.rows[2]->site->op, 2);
  CU_ASSERT_EQUAL (results.missing[ANNOT_SIDE_FETCH].count, 0);
}

TEST (malformed_bars_are_passed_over)
{
  struct annot_results results = results_of (
      "begin f 0 0 9 1\n1 d1_misses 8\n1 stride:x 7\n1 stride:-64 2\n"
      "1 stride:8 1\n1 data_pc:f 5\n1 data_pc:f+0x 5\n1 data_pc:f+0x1g 5\n"
      "1 data_pc:f+0x2 1\n1 data_pc:a+b+0x1f 3\nend f\n",
      ANNOT_BY_SITE);
  const struct annot_row *row = results.sites.rows[0];
  struct annot_traits traits = annot_traits_of (&results, row);
  CU_ASSERT_EQUAL (traits.stride_bytes, -64);
  CU_ASSERT_EQUAL (traits.stride_share, 0.25);
  struct annot_pcs pcs = row->site->pcs[ANNOT_SIDE_DATA];
  CU_ASSERT_EQUAL_FATAL (pcs.count, 2);
  CU_ASSERT_STRING_EQUAL (pcs.items[0].symbol, "a+b");
  CU_ASSERT_EQUAL (pcs.items[0].offset, 31);
}

TEST (groups_gather_inlined_copies_but_not_namesakes)
{
  struct annot_ranking lines = results_of (two_programs, ANNOT_BY_LINE).groups;
  CU_ASSERT_EQUAL (lines.rows[0]->position.line, 2);
  CU_ASSERT_EQUAL (lines.rows[0]->counts[ANNOT_KEY_D1_MISSES], 7);

  struct annot_ranking functions
      = results_of (two_programs, ANNOT_BY_FUNCTION).groups;
  CU_ASSERT_EQUAL (functions.count, 3);
  CU_ASSERT_EQUAL (functions.rows[0]->counts[ANNOT_KEY_D1_MISSES], 9);
}

TEST (unprobed_callees_are_totalled)
{
  struct annot_results results = results_of (two_programs, ANNOT_BY_SITE);
  CU_ASSERT_EQUAL_FATAL (results.n_unprobed, 2);
  CU_ASSERT_STRING_EQUAL (results.unprobed[0].function, "puts");
  CU_ASSERT_EQUAL (results.unprobed[0].calls, 7);
}

TEST (a_total_may_not_overflow)
{
  struct annot_profile profile = parse (
      "begin f 0 0 2 1\n1 reads 18446744073709551615\n2 reads 1\nend f\n");
  struct annot_results results;
  struct annot_error error;
  CU_ASSERT_FALSE (annot_answer_query (
      &results, &profile, &(struct annot_query){ .grouping = ANNOT_BY_SITE },
      &error));
  ASSERT_CONTAINS (error.message, "'reads' overflows");
}
