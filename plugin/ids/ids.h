/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Statement ids: which statement of the source a piece of optimised code came
   from.

   Every statement is numbered just after its function's control-flow graph is
   built.  Its number within the function is its "op".  From then on it carries
   a location of its own, a stamp (stamp.h), which leads back to that number.

   Everything returned here lives until the compiler exits.  */
#ifndef ANNOT_IDS_H
#define ANNOT_IDS_H

#include "base/gcc-api.h"

namespace annot
{

/* A place in the source.  Both names have been through -ffile-prefix-map,
   which may leave PATH relative.  LINE is zero if there is no such place.  */
struct position
{
  const char *file; /* As the compiler was given it.  */
  const char *path; /* Absolute, with no link, "." or "..".  */
  unsigned line;
  unsigned column;
};

/* A function as it was written, before any cloning or inlining.  */
struct origin
{
  const char *name; /* The assembler name.  */
  position where;
  uint64_t fingerprint; /* Of its operations; never of lines or paths.  */
  const char *shape;    /* As in matching/align.h.  */
  bool is_wrapper;      /* Declared inline and "artificial".  */
  bool is_in_system_header;

  /* See allocators.h.  The parameters go by their names; one that is not needed
     is empty.  */
  bool allocates_for_caller;
  const char *size_parameters[2];
};

struct statement
{
  const origin *function;
  unsigned op;    /* From 1, within FUNCTION.  */
  unsigned block; /* From 1, within FUNCTION.  */
  position where;
};

/* A statement and the calls that it was inlined through.  Equal sites are
   the same object.  */
struct site
{
  const statement *stmt;
  const site *caller; /* The inlined call that led here, or null.  */
};

/* The site of the code at LOCATION, or null if it belongs to no statement.
   Code from an artificial wrapper belongs to the call of the wrapper.  */
const site *site_at (location_t location);

/* The site of STMT.  Null if it has none, or if STMT is null.  */
inline const site *
site_of (const gimple *stmt)
{
  return stmt ? site_at (gimple_location (stmt)) : nullptr;
}

/* The one site for STMT inlined through CALLER, which may be null.  If STMT is
   in an inlined wrapper, the result is CALLER itself.  */
const site *make_site (const statement *stmt, const site *caller);

/* The site of the statement that made the memory reference EXPR, which is
   the MEM_EXPR of an RTL operand in the current function, or null if it is
   not known.  All accesses to a plain variable share one EXPR; USER, the
   location of the instruction, tells them apart.  Ask before pass "final",
   which rearranges the record of what was inlined.  */
const site *site_of_reference (const_tree expr,
                               location_t user = UNKNOWN_LOCATION);

/* The function that DECL is, or is a clone or a split-off part of.  For one
   that was never numbered, the fingerprint is zero and the shape empty.  */
const origin *origin_of (tree decl);

/* Like origin_of, but null if DECL has no origin yet.  */
const origin *find_origin (tree decl);

/* A function that has just been numbered.  */
struct numbered_function
{
  struct entry
  {
    const statement *id;
    gimple *code;
  };

  tree decl;
  const origin *id;
  std::vector<entry> statements; /* In the order of their ops.  */
  unsigned n_blocks;             /* Some may have no statement.  */
};

/* Show OBSERVER each function as it is numbered, before any optimisation.
   Its argument lasts only for the call.  */
void observe_numbering (void (*observer) (const numbered_function &));

/* Add the passes that number statements.  With RECOVER, which probes need, also
   restore the ids that optimisers drop, track references and keep the
   marks.  */
void register_id_passes (bool recover);

/* Keep the callers of code that GCC splits off a function and inlines again.
   This adds to the debug information.  */
void locate_split_calls ();

/* Prepare for site_of_reference in the functions still to be compiled.  */
void track_references ();

} // namespace annot

#endif
