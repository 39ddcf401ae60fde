/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs that would pass a gate only because they did not do their work.  */
#ifndef ANNOT_ANALYSIS_COMPARE_OBJECTIONS_H
#define ANNOT_ANALYSIS_COMPARE_OBJECTIONS_H

#include "analysis/compare/diff.h"

/* A clause that says which run of DIFF died or did next to nothing, or null if
   neither did.  It holds none of the user's text.  */
const char *annot_find_objection (const struct annot_diff *diff);

#endif
