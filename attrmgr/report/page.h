/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the reports share: figures, positions, colours, and lines that keep
   within the width of a page.  */
#ifndef ANNOT_REPORT_PAGE_H
#define ANNOT_REPORT_PAGE_H

#include <stdio.h>

#include "analysis/results/results.h"

#define ANNOT_PAGE_WIDTH 100

#define ANNOT_THREADED_NOTICE                                                  \
  "Several threads ran; traffic between their caches is not modelled."

/* What comes before the position of a site's origin.  */
#define ANNOT_ORIGIN_LABEL "costliest at "

/* The lines of a screen, for output that goes elsewhere.  */
#define ANNOT_USUAL_HEIGHT 48

struct annot_view
{
  size_t top; /* The most rows to list.  */

  /* Only for text.  Unless HEIGHT is 0, rows and details are left out so that
     the report has about that many lines at most.  */
  size_t height;
  bool colour;
};

struct annot_page
{
  FILE *out;
  const struct annot_results *results;
  bool colour;
};

enum annot_style
{
  ANNOT_PLAIN,
  ANNOT_BOLD,
  ANNOT_FAINT,
  ANNOT_GOOD,
  ANNOT_WARM,
  ANNOT_HOT,
  ANNOT_NAME
};

/* Print what follows in STYLE, if PAGE has colour.  */
void annot_set_style (const struct annot_page *page, enum annot_style style);

#define ANNOT_SHARE_WIDTH 6

/* Print the share that COST has of the whole, in the colour of its heat.  */
void annot_print_share (const struct annot_page *page, long double cost);

/* Room for twenty digits, their commas, two decimals and a null.  It is
   returned whole, so that several can be arguments of one printf.  */
struct annot_figure
{
  char text[32];
};

/* NUMBER with commas between its thousands.  */
struct annot_figure annot_format_number (long double number);

/* COUNT with commas, after it is divided by the runs if PAGE is of an
   average.  */
struct annot_figure annot_format_shown (const struct annot_page *page,
                                        long double count);

/* As annot_format_shown, but like "12.3M" if it would be wider than WIDTH.  */
struct annot_figure annot_format_within (const struct annot_page *page,
                                         long double count, int width);

/* NUMBER with commas, or like "12.3M" if it would be wider than WIDTH.  */
struct annot_figure annot_format_fitted (long double number, int width);

/* As "48K" or "2M" where that is exact.  */
struct annot_figure annot_format_size (uint64_t bytes);

/* PART as a percentage of WHOLE, or "-" if that is 0.  */
struct annot_figure annot_format_percent (long double part, long double whole,
                                          int decimals);

/* COST as a percentage of the whole profile's.  */
struct annot_figure annot_format_share (const struct annot_page *page,
                                        long double cost);

/* "FILE:LINE:COLUMN", or as much as is known, to be freed.  */
char *annot_format_position (const struct annot_position *position);

/* That text, to be freed, with as many folders cut off the path as it takes to
   fit WIDTH.  */
char *annot_format_short_position (const struct annot_position *position,
                                   int width);

/* What stands for the position of a SITE that has no line: its id, or for a
   pseudo-op its file.  It lives in the arena of PAGE's results.  */
const char *annot_format_lineless (const struct annot_page *page,
                                   const struct annot_site *site);

/* Print POSITION in at most WIDTH columns, and return those used.  */
int annot_print_position (const struct annot_page *page,
                          const struct annot_position *position, int width);

/* End the line, of which USED columns are taken, with the user's TEXT.  */
void annot_end_line (const struct annot_page *page, int used, const char *text);

/* End the line with the name of a FUNCTION, shortened to fit.  */
void annot_end_with_name (const struct annot_page *page, int used,
                          const char *function);

/* Some lines on how a sampling build estimated its counts; empty for other
   builds.  They live in the arena of RESULTS.  */
const char *annot_sampling_notice (const struct annot_results *results);

/* Which programs and threads RESULTS is of, or null if it is of all.  */
const char *annot_selection_notice (const struct annot_results *results);

/* The runs, the machine, and any doubts about the counts.  LABEL starts the
   first line.  */
void annot_print_heading (const struct annot_page *page, const char *label);

/* Items between commas, on as many lines as they need.  Set PAGE, INDENT, and
   USED to the columns that the current line has taken.  */
struct annot_flow
{
  const struct annot_page *page;
  int indent;
  int used;
  bool is_prose; /* The items are words, and need no commas.  */
  bool has_items;
};

/* The arguments may hold the user's text.  */
void annot_flow_add (struct annot_flow *flow, const char *format, ...)
    __attribute__ ((format (printf, 2, 3)));

/* End the line, unless it is empty.  FLOW can then start another.  */
void annot_flow_end (struct annot_flow *flow);

#endif
