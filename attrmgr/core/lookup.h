/* SPDX-License-Identifier: MIT */
/* Which attributes of a profile belong to the code being compiled.  */
#ifndef ANNOT_CORE_LOOKUP_H
#define ANNOT_CORE_LOOKUP_H

#include "core/profile.h"
#include "core/stack.h"

enum annot_match
{
  ANNOT_ABSENT,  /* The profile does not know the function.  */
  ANNOT_CHANGED, /* It has one of this name, from a file of this name, but
                    with another fingerprint.  */
  ANNOT_MATCHED
};

/* A function's own body, or a place where it was inlined.  */
struct annot_copy
{
  const struct annot_block *block;
  struct annot_stack stack;
};

struct annot_function
{
  enum annot_match match;
  struct annot_copy *copies; /* None unless it matched.  */
  size_t n_copies;
};

/* Find in the settled PROFILE the function NAME, defined in the file with the
   absolute path SOURCE.  Of the blocks with its name and FINGERPRINT, those
   count whose source ends in the most components of SOURCE: so a tree may
   move, yet two files called util.c stay apart.  A block without these labels
   matches by its name.  FUNCTION lives in PROFILE's arena.  */
bool annot_lookup_function (const struct annot_profile *profile,
                            const char *name, const char *source,
                            uint64_t fingerprint,
                            struct annot_function *function,
                            struct annot_error *error);

/* Replace the contents of RESULT by the settled attributes of LEVEL and ID in
   FUNCTION, where it is inlined through the DEPTH calls at FRAMES, innermost
   first.  They are summed over the copies that share the most frames with
   these, which is all of them if none shares any.  One RESULT can serve many
   calls without growing.  */
bool annot_lookup_attrs (const struct annot_function *function,
                         const struct annot_frame *frames, size_t depth,
                         enum annot_level level, uint32_t id,
                         struct annot_attrs *result, struct annot_error *error);

#endif
