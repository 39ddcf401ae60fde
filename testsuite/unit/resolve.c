/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From sampled positions to statements.  */

#include "attach/resolve.h"

#include "profiles.h"

/* Line 2 has a load and an addition, and line 4 a macro of two blocks.  */
static const struct annot_candidate statements[] = {
  { 3000002005, 1, 1, ANNOT_ACCESSES },
  { 3000002009, 2, 1, 0 },
  { 3000004003, 3, 1, ANNOT_JUMPS },
  { 3000004003, 4, 2, 0 },
};

static struct annot_attrs resolved;
static struct annot_resolution resolution;

static void
resolve (const char *text)
{
  struct annot_profile profile = parse (text);
  struct annot_error error;
  resolved = (struct annot_attrs){ .arena = &test_arena };
  resolution = (struct annot_resolution){ 0 };
  CU_ASSERT_TRUE (annot_resolve ((struct annot_candidates){ statements, 4 },
                                 &profile.blocks[0]->attrs, &resolved,
                                 &resolution, &error));
}

static uint64_t
count_of (uint32_t op, enum annot_key key)
{
  return annot_attrs_number (&resolved, ANNOT_LEVEL_OP, op, key);
}

TEST (samples_are_shared_and_none_is_made_up)
{
  resolve ("begin f 0 0 4 1.0\n3000002009 samples 10\n3000004003 samples 5\n"
           "3000003001 samples 2\n3000002001 samples 4\nend f\n");
  CU_ASSERT_EQUAL (count_of (1, ANNOT_KEY_SAMPLES), 2);
  CU_ASSERT_EQUAL (count_of (2, ANNOT_KEY_SAMPLES), 10 + 2);
  CU_ASSERT_EQUAL (count_of (3, ANNOT_KEY_SAMPLES), 3);
  CU_ASSERT_EQUAL (count_of (4, ANNOT_KEY_SAMPLES), 2);
  CU_ASSERT_EQUAL (resolution.certain, 10);
  CU_ASSERT_EQUAL (resolution.ambiguous, 5 + 4);
  CU_ASSERT_EQUAL (resolution.across_blocks, 5);
  CU_ASSERT_EQUAL (resolution.unmatched, 2);
}

TEST (an_event_goes_to_a_statement_that_can_cause_it)
{
  resolve ("begin f 0 0 3 1.0\n3000002009 d1_misses 7\n"
           "3000004003 mispredicts 6\n3000004003 executions 9\nend f\n");
  CU_ASSERT_EQUAL (count_of (1, ANNOT_KEY_D1_MISSES), 7);
  CU_ASSERT_EQUAL (count_of (3, ANNOT_KEY_MISPREDICTS), 6);
  CU_ASSERT_EQUAL (count_of (3, ANNOT_KEY_EXECUTIONS), 9);
  CU_ASSERT_EQUAL (count_of (4, ANNOT_KEY_EXECUTIONS), 9);
}

TEST (the_frame_belongs_to_the_first_statement)
{
  resolve ("begin f 0 0 3 1.0\n3000001001 code_bytes 4\n"
           "3000002005 code_bytes 3\n3000005001 code_bytes 1\nend f\n");
  CU_ASSERT_EQUAL (count_of (1, ANNOT_KEY_CODE_BYTES), 4 + 3 + 1);
}
