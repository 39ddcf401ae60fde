/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The reports for a terminal, which keep within 100 columns.  Like all reports,
   they leave it to the caller to check OUT for errors.  */
#ifndef ANNOT_REPORT_TEXT_REPORTS_H
#define ANNOT_REPORT_TEXT_REPORTS_H

#include "analysis/compare/coverage.h"
#include "analysis/compare/gates.h"
#include "analysis/results/phases.h"
#include "report/page.h"

/* The totals and the costliest rows, with their source.  */
void annot_report_text (FILE *out, const struct annot_results *results,
                        const struct annot_view *view);

/* How much of each kind was profiled.  It has no rows.  */
void annot_report_summary (FILE *out, const struct annot_results *results,
                           const struct annot_view *view);

/* Where the cycles went, and the worst sites of each first-level cache.
   RESULTS has a model, and annot_splits_stalls holds.  */
void annot_report_caches (FILE *out, const struct annot_results *results,
                          const struct annot_view *view);

/* The totals and the code that changed, and the verdicts of GATES.  */
void annot_diff_text (FILE *out, const struct annot_diff *diff,
                      const struct annot_gates *gates,
                      const struct annot_view *view);

/* A run's phases, its rate of work and what it waits for.  */
void annot_report_phases (const struct annot_page *page,
                          const struct annot_phases *phases);

/* The weights of one kind in two runs.  */
struct annot_comparison
{
  enum annot_covered kind;
  struct annot_weights training, real;
};

/* Print the coverage of each of the COUNT COMPARISONS, and the TOP items of the
   first.  The runs are called A and B.  */
void annot_report_coverage (FILE *out,
                            const struct annot_comparison *comparisons,
                            size_t count, size_t top);

#endif
