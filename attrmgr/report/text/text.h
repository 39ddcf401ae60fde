/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The parts of the text report that have files of their own.  */
#ifndef ANNOT_REPORT_TEXT_TEXT_H
#define ANNOT_REPORT_TEXT_TEXT_H

#include "report/page.h"
#include "report/sources.h"

/* The indentation of the lines below a row.  */
#define ANNOT_DETAIL_INDENT 8

/* The first TOP objects and structs that missed.  If IS_BRIEF, only the main
   sites of an object and the main fields of a struct.  */
void annot_print_data (const struct annot_page *page, size_t top,
                       bool is_brief);

/* The first TOP sites that start traversals of trees, if there are any.  */
void annot_print_traversals (const struct annot_page *page, size_t top);

/* Every event that was measured.  */
void annot_print_totals (const struct annot_page *page);

/* End the line, of which USED columns are taken, with the position of SITE.  */
void annot_end_with_site (const struct annot_page *page, int used,
                          const struct annot_site *site);

/* The same, with the position and function that annot_users_position gives.  */
void annot_end_with_users_position (const struct annot_page *page, int used,
                                    const struct annot_site *site, double part);

/* The advice for at MOST so many of the sites after the first LISTED.  */
void annot_print_other_hints (const struct annot_page *page, size_t listed,
                              size_t most);

/* These print indented lines, below a row.  */

/* The function that SITE was written in, after its kind if WITH_KIND.  */
void annot_print_function (const struct annot_page *page,
                           const struct annot_site *site, bool with_kind);

/* LABEL, and then where SITE is.  */
void annot_print_other_site (const struct annot_page *page, const char *label,
                             const struct annot_site *site);

/* The line at POSITION, if it can be read, with a caret under its column.  */
void annot_print_source (const struct annot_page *page,
                         const struct annot_position *position,
                         struct annot_sources *sources);

/* All that there is to say of ROW.  If IS_BRIEF, a long chain of inlined
   calls is cut to those that matter most.  */
void annot_print_details (const struct annot_page *page,
                          const struct annot_row *row,
                          struct annot_sources *sources, bool is_brief);

#endif
