/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the formats of a diff share: its words and figures.  */
#ifndef ANNOT_REPORT_DIFF_CHANGES_H
#define ANNOT_REPORT_DIFF_CHANGES_H

#include "analysis/compare/gates.h"
#include "report/page.h"

/* A count before and after, and its growth.  */
struct annot_change_figures
{
  struct annot_figure counts[ANNOT_N_VERSIONS], growth, percent;
};

/* Those of the count KEY of CHANGE, each at most WIDTH wide.  */
struct annot_change_figures
annot_format_change (const struct annot_diff *diff,
                     const struct annot_change *change, enum annot_key key,
                     int width);

/* Whether both profiles measured KEY, and it occurred in either.  */
bool annot_is_total_shown (const struct annot_diff *diff, enum annot_key key);

/* "statement" or "function".  */
const char *annot_change_noun (const struct annot_diff *diff);

/* Print a blank line and then one that introduces the first TOP changes in the
   cost_key.  Return how many those are.  */
size_t annot_introduce_changes (FILE *out, const struct annot_diff *diff,
                                size_t top);

/* Print, with no newline, what happened to the total of GATE, and its limit. */
void annot_print_gate (FILE *out, const struct annot_diff *diff,
                       const struct annot_gate *gate);

/* Print a blank line and the objection of GATES, if they have one.  */
void annot_print_objection (FILE *out, const struct annot_gates *gates);

#endif
