/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognising a function that has a new name, by its statements.  */
#ifndef ANNOT_ANALYSIS_COMPARE_RENAMES_H
#define ANNOT_ANALYSIS_COMPARE_RENAMES_H

#include "analysis/compare/revisions.h"

/* Pair the user's functions whose name is gone from AFTER with those whose name
   is new there, where each is nearly the same as the other and as no third.
   Those that kept their names have been paired already.  */
bool annot_pair_renamed (const struct annot_revisions *before,
                         const struct annot_revisions *after,
                         struct annot_error *error);

#endif
