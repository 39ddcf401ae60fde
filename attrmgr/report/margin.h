/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Counts in the margin of a source file, in columns of fixed width.  */
#ifndef ANNOT_REPORT_MARGIN_H
#define ANNOT_REPORT_MARGIN_H

#include "report/columns.h"
#include "report/listing.h"
#include "report/page.h"

struct annot_margin
{
  const struct annot_page *page;
  struct annot_columns columns;
  bool has_inlined_cost;
};

struct annot_margin annot_margin_for (const struct annot_page *page,
                                      const struct annot_counted_file *file);

/* These print none of the user's text, and do not end the line.  The second
   gives the figures and the number of LISTING's current line.  */
void annot_print_margin_titles (const struct annot_margin *margin);
void annot_print_margin (const struct annot_margin *margin,
                         const struct annot_listing *listing);

/* Print all of LISTING for a terminal, under NAME.  */
void annot_print_listing (const struct annot_page *page, const char *name,
                          struct annot_listing listing);

#endif
