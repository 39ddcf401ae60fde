/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A source file for a terminal, with counts in its margin.  */
#ifndef ANNOT_REPORT_MARGIN_H
#define ANNOT_REPORT_MARGIN_H

#include "report/listing.h"
#include "report/page.h"

/* Print LISTING under NAME.  */
void annot_print_listing (const struct annot_page *page, const char *name,
                          struct annot_listing listing);

#endif
