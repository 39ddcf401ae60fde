/* SPDX-License-Identifier: MIT */
/* Which attributes of a profile belong to the code being compiled.  */
#ifndef ANNOT_MATCHING_LOOKUP_H
#define ANNOT_MATCHING_LOOKUP_H

#include "format/derive.h"
#include "format/stack.h"
#include "matching/align.h"

enum annot_match
{
  ANNOT_ABSENT,  /* The profile does not know the function.  */
  ANNOT_CHANGED, /* It has one of this name, from a file of this name, but
                    with another fingerprint and nothing in common.  */
  ANNOT_ALIGNED, /* It has changed, but some statements were found in it.  */
  ANNOT_MATCHED
};

/* A function's own body, or a place where it was inlined.  */
struct annot_copy
{
  const struct annot_block *block;
  struct annot_stack stack;
};

/* A function as it is being compiled.  */
struct annot_definition
{
  const char *name;
  const char *source; /* The absolute path of the file that defines it.  */
  uint64_t fingerprint;
  const char *shape; /* See align.h.  */
};

/* What a profile holds for it.  */
struct annot_function
{
  const char *name;
  const char *alias; /* Null, or another name that it has as a caller.  */
  enum annot_match match;
  struct annot_copy *copies; /* None unless it matched or was aligned.  */
  size_t n_copies;
  struct annot_alignment alignment; /* If it was aligned.  */
  struct annot_derivation derivation;
};

/* How many whole components end both the paths A and B.  */
size_t annot_shared_components (const char *a, const char *b);

/* Find DEFINITION in the settled PROFILE.  Of the blocks with its name and
   fingerprint, those count whose source ends in the most components of its
   own: so a tree may move, yet two files called util.c stay apart.  A block
   without these labels matches by its name.  Failing that, it is aligned with
   the version in a file of the same name that it has most in common with.
   FUNCTION lives in PROFILE's arena, and shares the name in DEFINITION.  */
bool annot_lookup_function (const struct annot_profile *profile,
                            const struct annot_definition *definition,
                            struct annot_function *function,
                            struct annot_error *error);

/* annot_lookup_function ignores sampled blocks (see sampled.h).  Set FUNCTION's
   copies to the sampled blocks of NAME whose source is nearest to SOURCE, and
   that start on LINE unless that is 0.  */
bool annot_lookup_samples (const struct annot_profile *profile,
                           const char *name, const char *source, uint32_t line,
                           struct annot_function *function,
                           struct annot_error *error);

/* Turn *ID, of LEVEL in FUNCTION, from the compiler's numbering into the
   profile's, which is the old one, or back.  False if it has no counterpart. */
bool annot_lookup_id (const struct annot_function *function,
                      enum annot_direction direction, enum annot_level level,
                      uint32_t *id);

/* A call that the compiler has inlined.  */
struct annot_call
{
  const struct annot_function *caller;
  uint32_t op;
};

/* Of the DEPTH CALLS, innermost first, the most that one of FUNCTION's copies
   was inlined through.  */
size_t annot_lookup_depth (const struct annot_function *function,
                           const struct annot_call *calls, size_t depth);

/* Give FUNCTION a new list, in ARENA, of those copies that were inlined through
   all the DEPTH CALLS.  False if memory runs out.  */
bool annot_lookup_narrow (struct annot_function *function,
                          const struct annot_call *calls, size_t depth,
                          struct annot_arena *arena);

/* Replace the contents of RESULT by the settled attributes of LEVEL and ID in
   FUNCTION, where it is inlined through the DEPTH CALLS, innermost first.  All
   ids are those of the code being compiled.  The attributes are summed over
   the copies that share the most calls with these, which is all of them if
   none shares any.  One RESULT can serve many calls without growing.  */
bool annot_lookup_attrs (const struct annot_function *function,
                         const struct annot_call *calls, size_t depth,
                         enum annot_level level, uint32_t id,
                         struct annot_attrs *result, struct annot_error *error);

#endif
