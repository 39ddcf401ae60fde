/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The user's project, which we know only by the commands that build, train and
   measure it.  There is one, and its state is put in order when we exit, for
   whatever reason.  */
#ifndef ANNOT_TOOL_OPTIMIZE_PROJECT_H
#define ANNOT_TOOL_OPTIMIZE_PROJECT_H

#include "format/profile.h"
#include "tool/optimize/products/products.h"
#include "tool/optimize/shell/shell.h"
#include "tuning/decisions.h"
#include "tuning/fit.h"

/* BUILD is a command for the shell.  */
void open_project (const char *build, bool is_verbose);

/* Each of these compiles all of the project again.  They exit if that fails,
   compiles nothing, or leaves probes where none should be.  After a failure,
   the last two first bring back the plain build.  */

/* EARLIER is null, or what had gone wrong before, for a message.  */
void build_plainly (const char *earlier);

void build_with_probes (void);

/* Insert PROFILE, and return what the passes made of it.  TITLE is for the line
   of progress.  */
struct annot_decisions build_optimized (struct annot_profile *profile,
                                        const char *title);

/* How much of PROFILE the latest optimized build has found in the source.  */
struct annot_fit fit_of_build (const struct annot_profile *profile);

/* Run TRAINING with ANNOT_FILE set to PROFILE, and leave its line of progress
   open.  What it compiles, as "make check" does, gets probes too.  LABELS is
   null, or the file for ANNOT_LABELS_VARIABLE.  */
void run_probed (struct shell_command *training, const char *profile,
                 const char *labels);

/* Bring back the plain build, and exit with this message.  */
_Noreturn void give_up (const char *format, ...)
    __attribute__ ((format (printf, 1, 2)));

const struct products *project_products (void);

#endif
