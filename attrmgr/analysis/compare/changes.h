/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The statements or functions that changed from one profile to another.

   A statement's inlined copies are added up, since two builds need not inline
   alike, and a call takes the costs that blame.h gives it.

   The largest growth or fall comes first, after any leads.  A lead is a
   sizeable change in an edited function, in the direction that the total went.
   It is the likely cause, where a larger one may be code that lost its data
   from the cache.  */
#ifndef ANNOT_ANALYSIS_COMPARE_CHANGES_H
#define ANNOT_ANALYSIS_COMPARE_CHANGES_H

#include "analysis/compare/diff.h"

/* Finish DIFF, in the arenas of its results.  COST_KEY is an event that both
   have, or ANNOT_KEY_OTHER to choose one.  */
bool annot_find_changes (struct annot_diff *diff, enum annot_key cost_key,
                         enum annot_grouping grouping,
                         struct annot_error *error);

#endif
