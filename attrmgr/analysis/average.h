/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Averaging profiles, one input at a time and with a single rounding.

   The counts of a measured file stay exact sums, and the file is marked so
   that reports divide them by its runs.  Every other number, apart from
   labels, becomes its mean over the inputs that have it, weighted by their
   blocks.  A file with no header cannot be marked, so there counts are
   averaged too.  */
#ifndef ANNOT_ANALYSIS_AVERAGE_H
#define ANNOT_ANALYSIS_AVERAGE_H

#include "core/profile.h"

/* Like annot_merge, but FROM is used up, and INTO is fit only for these two
   functions until it is finished.  */
bool annot_average_add (struct annot_profile *into, struct annot_profile *from,
                        struct annot_error *error);

/* Integers round half to even.  */
bool annot_average_finish (struct annot_profile *profile,
                           struct annot_error *error);

#endif
