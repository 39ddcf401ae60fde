/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The views of a profile's results.  Each lists the first TOP rows, and leaves
   it to the caller to check OUT for errors.  */
#ifndef ANNOT_REPORT_REPORT_H
#define ANNOT_REPORT_REPORT_H

#include <stdio.h>

#include "analysis/results.h"

/* For people, within 100 columns.  Source files are read into ARENA.  */
void annot_report_text (FILE *out, const struct annot_results *results,
                        size_t top, struct annot_arena *arena);

void annot_report_json (FILE *out, const struct annot_results *results,
                        size_t top);

#endif
