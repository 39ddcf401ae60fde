/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/compare/blame.h"

/* The cost of such a function stays with it.  Otherwise that would seem to move
   to or from its callers, though nothing has grown.  */
static bool
is_inlined_in_one_version (const struct annot_revision *revision)
{
  const struct annot_revision *other = revision->counterpart;
  return other && other->has_run == revision->has_run
         && other->has_run_out_of_line != revision->has_run_out_of_line;
}

/* The function with the highest answers; of equals, the innermost.  */
static int
suspicion (const struct annot_revision *revision)
{
  return annot_is_own_code (revision) ? 1 + revision->is_edited : 0;
}

static const struct annot_site *
make_call (const struct annot_caller *caller,
           const struct annot_revision *revision, struct annot_arena *arena)
{
  struct annot_function_copy *copy
      = ANNOT_NEW (arena, struct annot_function_copy, 1);
  *copy = (struct annot_function_copy){ .block = revision->block,
                                        .function = caller->function,
                                        .symbol = caller->symbol,
                                        .position = annot_function_position (
                                            revision->block) };
  struct annot_site *call = ANNOT_NEW (arena, struct annot_site, 1);
  *call = (struct annot_site){
    .copy = copy, .op = caller->op, .kind = "call", .position = caller->position
  };
  return call;
}

struct annot_blame
annot_blame (const struct annot_revisions *all,
             const struct annot_function_copy *copy)
{
  const struct annot_revision *frame = annot_revision_of (all, copy);
  const struct annot_revision *blamed = frame;
  const struct annot_caller *call = NULL;
  for (const struct annot_caller *caller = copy->caller;
       caller && !is_inlined_in_one_version (frame)
       && (frame = annot_calling_revision (all, copy, caller));
       caller = caller->outer)
    if (suspicion (frame) > suspicion (blamed))
      {
        blamed = frame;
        call = caller;
      }
  return (struct annot_blame){
    blamed, call ? make_call (call, blamed, all->profile->arena) : NULL
  };
}
