/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From call paths to a script.  */

#include "inlining/ranking.h"

#include "profiles.h"

/* In the first path the calls weigh 6, 8 and 6 times 2; in the second, 3 and 3
   times 10.  So c-d has 12 + 30 of 100.  */
static struct annot_script
rank (double share, uint64_t calls)
{
  struct annot_profile profile
      = parse ("begin .profile 4 0 0 1.0\n"
               "0 call_path:a,b,+1:1>b,c,+2:1>c,d,-3:4 i 2\n"
               "0 call_path:x,c,+1:1>c,d,-3:4 i 10\n"
               "0 call_seen:c,d,-3:4 i 5\n"
               "0 call_seen:b,c,+2:1 i 1\n"
               "end .profile\n");
  return annot_rank_calls (&profile.header->attrs,
                           (struct annot_cutoffs){ share, calls }, &test_arena);
}

TEST (a_call_weighs_what_its_sub_paths_do)
{
  struct annot_script script = rank (0, 0);
  CU_ASSERT_EQUAL_FATAL (script.count, 4);
  static const double shares[] = { 0.42, 0.30, 0.16, 0.12 };
  for (size_t i = 0; i < script.count; i++)
    CU_ASSERT_DOUBLE_EQUAL (script.rules[i].share, shares[i], 1e-9);
  CU_ASSERT_STRING_EQUAL (script.rules[0].caller, "c");
  CU_ASSERT_STRING_EQUAL (script.rules[0].callee, "d");
  CU_ASSERT_EQUAL (script.rules[0].line, -3);
  CU_ASSERT_EQUAL (script.rules[0].column, 4);
}

TEST (both_cutoffs_must_be_reached)
{
  CU_ASSERT_EQUAL (rank (0.2, 0).count, 2);
  CU_ASSERT_EQUAL (rank (0, 1).count, 2);
  CU_ASSERT_EQUAL (rank (0.2, 1).count, 1);
}
