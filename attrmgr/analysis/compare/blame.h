/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which statement answers for the cost of inlined code.

   Suppose that main inlines get, which inlines std::vector::operator[].  The
   operator's cost goes to the call in get, the nearest line that the user
   wrote. But if main was edited and get was not, all goes to the call in main.
 */
#ifndef ANNOT_ANALYSIS_COMPARE_BLAME_H
#define ANNOT_ANALYSIS_COMPARE_BLAME_H

#include "analysis/compare/revisions.h"

struct annot_blame
{
  const struct annot_revision *revision;

  /* The call in that function, as a site with no counts; or null if the sites
     were written there, and answer for themselves.  */
  const struct annot_site *call;
};

/* Who answers for the sites of COPY.  ALL, which are of the same profile,
   have their counterparts.  */
struct annot_blame annot_blame (const struct annot_revisions *all,
                                const struct annot_function_copy *copy);

#endif
