/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The views of a profile's results.  Each lists the first TOP rows, and leaves
   it to the caller to check OUT for errors.  */
#ifndef ANNOT_REPORT_REPORT_H
#define ANNOT_REPORT_REPORT_H

#include <stdio.h>

#include "analysis/results.h"

/* The first three are for people, and keep within 100 columns.  */

/* The totals and the costliest rows, with their source.  */
void annot_report_text (FILE *out, const struct annot_results *results,
                        size_t top);

/* How much of each kind was profiled.  It has no rows.  */
void annot_report_summary (FILE *out, const struct annot_results *results,
                           size_t top);

/* Where the cycles went, and the worst sites of each first-level cache.
   RESULTS has a model, and annot_splits_stalls holds.  */
void annot_report_caches (FILE *out, const struct annot_results *results,
                          size_t top);

void annot_report_json (FILE *out, const struct annot_results *results,
                        size_t top);

#endif
