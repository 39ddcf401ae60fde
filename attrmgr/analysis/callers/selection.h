/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cutting a profile down to some of its programs and threads.

   Contexts say whose they are, but sites do not.  So the sites of a function
   keep the part of each count that the selected contexts have of that function.
   That is exact for a function that only they ran.  */
#ifndef ANNOT_ANALYSIS_CALLERS_SELECTION_H
#define ANNOT_ANALYSIS_CALLERS_SELECTION_H

#include "format/profile.h"
#include "format/threads.h"

/* Change the settled PROFILE, which is then good only for reports.  It loses
   what is known only of whole processes, such as the miss curve.  */
void annot_apply_selection (struct annot_profile *profile,
                            const struct annot_thread_filter *selection);

#endif
