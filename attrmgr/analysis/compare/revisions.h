/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The functions of two profiles, each with its counterpart in the other.

   They are matched as the plugin matches them (matching/lookup.h), so lines and
   trees may move, and an edited function keeps the statements that align.  */
#ifndef ANNOT_ANALYSIS_COMPARE_REVISIONS_H
#define ANNOT_ANALYSIS_COMPARE_REVISIONS_H

#include "analysis/results/results.h"
#include "matching/lookup.h"
#include "support/memory.h"

enum annot_version
{
  ANNOT_BEFORE,
  ANNOT_AFTER,
  ANNOT_N_VERSIONS
};

/* A function as one of the profiles has it.  */
struct annot_revision
{
  const char *symbol;
  const struct annot_block *block; /* Its own, or failing that any copy.  */
  struct annot_revision *namesake; /* The next with that symbol, or null.  */

  struct annot_revision *counterpart; /* Or null.  */
  struct annot_function match; /* For an old one: where its statements went.  */

  bool
      is_edited; /* Its name or its statements differ from its counterpart's. */
  bool has_run;
  bool has_run_out_of_line;
};

struct annot_revisions
{
  const struct annot_profile *profile;
  struct annot_revision *begin, *end; /* In the order of the file.  */
  htab_t by_symbol;
};

/* The functions of RESULTS, as yet with no counterparts, in its arena.  */
struct annot_revisions
annot_list_revisions (const struct annot_results *results);

/* The first of the functions called SYMBOL, or null.  */
struct annot_revision *annot_first_namesake (const struct annot_revisions *all,
                                             const char *symbol);

/* The function that the sites of COPY were written in.  */
struct annot_revision *
annot_revision_of (const struct annot_revisions *all,
                   const struct annot_function_copy *copy);

/* The function that makes CALLER, or null if that is not known.  */
struct annot_revision *
annot_calling_revision (const struct annot_revisions *all,
                        const struct annot_caller *caller);

/* Look in AFTER for the counterpart of OLD, by the SYMBOL and the SOURCE that
   it would have there.  */
bool annot_pair_revision (struct annot_revision *old, const char *symbol,
                          const char *source,
                          const struct annot_revisions *after,
                          struct annot_error *error);

/* Turn *OP of OLD into that of its counterpart, or return false.  */
bool annot_follow_op (const struct annot_revision *old, uint32_t *op);

/* Whether REVISION is the user's, and not in a system header.  */
bool annot_is_own_code (const struct annot_revision *revision);

#endif
