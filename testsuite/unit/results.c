/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/results.h"

#include "profiles.h"

static struct annot_results
results_of (const char *text, enum annot_grouping grouping)
{
  struct annot_profile profile = parse (text);
  struct annot_results results;
  struct annot_error error;
  CU_ASSERT_FATAL (
      annot_compute_results (&results, &profile, grouping, &error));
  return results;
}

TEST (a_kind_is_the_first_that_applies)
{
  struct annot_results results
      = results_of ("begin f 0 0 14 1\n"
                    "1 calls 1\n1 indirect_branches 1\n"
                    "2 branches 1\n2 prefetches 1\n"
                    "3 indirect_branches 1\n"
                    "4 prefetches 1\n4 reads 1\n"
                    "5 writes 1\n5 branches 1\n"
                    "6 reads 1\n6 writes 0\n"
                    "7 executions 1\n"
                    "8 line 3\n"
                    "1000000002 reads 1\n"
                    "end f\n",
                    ANNOT_BY_SITE);
  static const char *const kinds[] = { "call",  "branch", "branch",  "prefetch",
                                       "store", "load",   "compute", "spill" };
  CU_ASSERT_EQUAL_FATAL (results.sites.count, 8);
  for (size_t i = 0; i < results.sites.count; i++)
    CU_ASSERT_STRING_EQUAL (results.sites.rows[i]->site->kind, kinds[i]);
}

/* Two programs, each with a main; one inlines its static f.  */
static const char two_programs[]
    = "begin main 1 0 3 1\nsource s /a.c\n"
      "3 line 10\n4 calls:puts 2\n4 calls:f 1\nend main\n"
      "begin main 1 0 4 1\nsource s /b.c\n"
      "3 line 20\n3 mispredicts 3\n4 calls:puts 5\n4 calls:abs 6\nend main\n"
      "begin f 1 0 4 1\nsource s /b.c\n"
      "1 line 2\n1 d1_misses 3\n2 line 3\n2 d1_misses 2\nend f\n"
      "begin f<main:3 1 0 2 1\nsource s /b.c\n"
      "1 line 2\n1 d1_misses 4\nend f<main:3\n";

/* Three mispredictions cost 45 cycles, and four misses 40.  */
TEST (sites_are_ranked_by_cost)
{
  struct annot_results results = results_of (two_programs, ANNOT_BY_SITE);
  CU_ASSERT_EQUAL_FATAL (results.sites.count, 6);
  CU_ASSERT_EQUAL (results.sites.rows[0]->position.line, 20);
  const struct annot_context *inlined = results.sites.rows[1]->site->context;
  CU_ASSERT_STRING_EQUAL (inlined->function, "f");
  CU_ASSERT_EQUAL_FATAL (inlined->depth, 1);
  CU_ASSERT_EQUAL (inlined->callers[0].position.line, 20);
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
  CU_ASSERT_FALSE (
      annot_compute_results (&results, &profile, ANNOT_BY_SITE, &error));
  ASSERT_CONTAINS (error.message, "'reads' overflows");
}
