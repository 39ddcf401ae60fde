/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The parts of the text report that have files of their own.  */
#ifndef ANNOT_REPORT_TEXT_H
#define ANNOT_REPORT_TEXT_H

#include "report/page.h"
#include "report/sources.h"

/* Every event that was measured.  */
void annot_print_totals (const struct annot_page *page);

/* The lines below the figures of ROW.  */
void annot_print_details (const struct annot_page *page,
                          const struct annot_row *row,
                          struct annot_sources *sources);

#endif
