/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which statement answers for the cost of other code.

   Suppose that main calls get, which calls std::vector::operator[].  The
   operator's cost goes to the call in get, the nearest line that the user
   wrote.  But if main was edited and get was not, all goes to the call in main.
   It makes no difference which of these calls were inlined, unless a profile
   has no contexts.  */
#ifndef ANNOT_ANALYSIS_COMPARE_BLAME_H
#define ANNOT_ANALYSIS_COMPARE_BLAME_H

#include "analysis/callers/callers.h"
#include "analysis/compare/revisions.h"

struct annot_blame
{
  const struct annot_revision *revision;

  /* The call in that function, as a site with no counts; or null if the sites
     were written there, and answer for themselves.  */
  const struct annot_site *call;
};

struct annot_blamer
{
  struct annot_judge judge;
  const struct annot_revisions *revisions; /* They have their counterparts.  */
  bool heeds_edits, has_contexts;
};

struct annot_blamer annot_make_blamer (const struct annot_revisions *revisions,
                                       bool heeds_edits, bool has_contexts);

/* Who answers for the sites of COPY, among the calls that it was inlined
   through.  */
struct annot_blame annot_blame (const struct annot_blamer *blamer,
                                const struct annot_function_copy *copy);

#endif
