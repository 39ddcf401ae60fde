/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/compare/blame.h"

/* Without contexts, the cost of such a function stays with it.  Otherwise that
   would seem to move to or from its callers, though nothing has grown.  */
static bool
is_inlined_in_one_version (const struct annot_revision *revision)
{
  const struct annot_revision *other = revision->counterpart;
  return other && other->has_run == revision->has_run
         && other->has_run_out_of_line != revision->has_run_out_of_line;
}

/* The function with the highest answers; of equals, the innermost.  */
static int
suspicion (const struct annot_blamer *blamer,
           const struct annot_revision *revision)
{
  return annot_is_own_code (revision)
             ? 1 + (blamer->heeds_edits && revision->is_edited)
             : 0;
}

/* Set *CALL to the inlined call in the function that answers, or to null.  */
static const struct annot_revision *
find_suspect (const struct annot_blamer *blamer,
              const struct annot_function_copy *copy,
              const struct annot_caller **call)
{
  const struct annot_revisions *all = blamer->revisions;
  const struct annot_revision *frame = annot_revision_of (all, copy);
  const struct annot_revision *blamed = frame;
  *call = NULL;
  for (const struct annot_caller *caller = copy->caller;
       caller && (blamer->has_contexts || !is_inlined_in_one_version (frame))
       && (frame = annot_calling_revision (all, caller));
       caller = caller->outer)
    if (suspicion (blamer, frame) > suspicion (blamer, blamed))
      {
        blamed = frame;
        *call = caller;
      }
  return blamed;
}

static int
rank (const struct annot_judge *judge, const struct annot_site *site)
{
  const struct annot_blamer *blamer = (const struct annot_blamer *)judge;
  const struct annot_caller *call;
  return suspicion (blamer, find_suspect (blamer, site->copy, &call));
}

struct annot_blamer
annot_make_blamer (const struct annot_revisions *revisions, bool heeds_edits,
                   bool has_contexts)
{
  return (
      struct annot_blamer){ { rank }, revisions, heeds_edits, has_contexts };
}

struct annot_blame
annot_blame (const struct annot_blamer *blamer,
             const struct annot_function_copy *copy)
{
  const struct annot_caller *call;
  struct annot_blame blame = { .revision = find_suspect (blamer, copy, &call) };
  if (call)
    blame.call
        = annot_inlined_call_site (call, blamer->revisions->profile->arena);
  return blame;
}
