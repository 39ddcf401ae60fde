/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a block's code is in the source, and which calls it was inlined
   through.  */
#ifndef ANNOT_ANALYSIS_SITES_COPIES_H
#define ANNOT_ANALYSIS_SITES_COPIES_H

#include "format/profile.h"

/* Parts that are not known are null or 0.  */
struct annot_position
{
  const char *file;   /* As the compiler was given it.  */
  const char *source; /* Absolute.  */
  uint64_t line;
  uint64_t column;
  bool is_in_system_library;
  bool is_in_marked_header; /* The compiler took it for a system header.  */
};

/* The best name that POSITION has for its file, or "".  */
const char *annot_path_of (const struct annot_position *position);

/* Whether POSITION is in a header of the system or the compiler.  */
bool annot_is_in_system_header (const struct annot_position *position);

/* Whether POSITION is a line of the user's own code: not of a system header,
   nor in a library of the system, nor in code that has no lines.  */
bool annot_is_own_line (const struct annot_position *position);

/* A call that a site was inlined through.  All the sites that were inlined
   through the same calls share these.  */
struct annot_caller
{
  const char *function, *symbol;
  uint32_t op;
  struct annot_position position;
  const struct annot_block *block; /* The one that has OP, or null.  */

  const struct annot_caller *outer; /* Where FUNCTION was inlined, or null.  */
  const struct annot_caller *outermost;
  size_t index; /* Unique in the profile, and above that of OUTER.  */
};

/* A function, or one inlined copy of it: what the sites of a block share.  An
   OpenMP region is a FUNCTION of its own, with the SYMBOL of the one around
   it.  */
struct annot_function_copy
{
  const struct annot_block *block;
  const char *function, *symbol; /* Where they were written.  */
  struct annot_position position;
  const struct annot_caller *caller; /* The innermost, or null.  */
  size_t depth;

  /* The own block of its host, the function whose machine code holds it.  Null
     if the profile has none.  */
  const struct annot_block *host;
};

static inline const char *
annot_host_symbol (const struct annot_function_copy *copy)
{
  return copy->caller ? copy->caller->outermost->symbol : copy->symbol;
}

static inline const char *
annot_host_function (const struct annot_function_copy *copy)
{
  return copy->caller ? copy->caller->outermost->function : copy->function;
}

/* Where the function of BLOCK is defined, or its OpenMP region starts.  */
struct annot_position annot_function_position (const struct annot_block *block);

/* Where OP of BLOCK is.  */
struct annot_position annot_op_position (const struct annot_block *block,
                                         uint32_t op);

struct annot_copies;

/* For the settled PROFILE.  This and all its results are in PROFILE's arena. */
struct annot_copies *annot_copies_new (const struct annot_profile *profile);

/* The copy of the block at INDEX in the profile.  */
const struct annot_function_copy *annot_copy_of (struct annot_copies *copies,
                                                 size_t index);

/* SYMBOL demangled, which is done only once.  */
const char *annot_function_name (struct annot_copies *copies,
                                 const char *symbol);

#endif
