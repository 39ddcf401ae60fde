/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A diff in GitHub's Markdown, for a comment on a pull request.  */
#ifndef ANNOT_REPORT_MARKDOWN_MARKDOWN_H
#define ANNOT_REPORT_MARKDOWN_MARKDOWN_H

#include "analysis/compare/gates.h"
#include "report/page.h"

/* The verdicts of GATES, the changes that explain them, and the totals.  */
void annot_diff_markdown (FILE *out, const struct annot_diff *diff,
                          const struct annot_gates *gates,
                          const struct annot_view *view);

/* The most columns of the user's text in a cell.  Some parsers know no fence of
   over 80 backticks, so this is less.  */
#define ANNOT_CELL_WIDTH 72

/* Print the user's TEXT, which may be null, and end the cell of a table.  It
   becomes a code span, in which no markup, link or mention has any effect.  */
void annot_markdown_cell (FILE *out, const char *text);

#endif
