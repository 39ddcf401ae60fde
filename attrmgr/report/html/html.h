/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The parts of the HTML report.  All that it says is in its markup; html.js
   only sorts, filters and follows links, and flame.js zooms.  The filter
   searches names, which are the <a> and <bdi> elements of a row.  */
#ifndef ANNOT_REPORT_HTML_HTML_H
#define ANNOT_REPORT_HTML_HTML_H

#include "report/columns.h"
#include "report/listing.h"
#include "report/page.h"

/* A page that needs no other file.  A table has the rows that are among the top
   in any of its columns.  */
void annot_report_html (FILE *out, const struct annot_results *results,
                        const struct annot_view *view);

struct annot_html
{
  struct annot_page page;
  size_t top;
  struct annot_sources sources;

  /* A link to one of these makes it wanted, so the source comes last.  */
  struct annot_counted_lines lines;
};

/* Print FORMAT, which is markup.  It takes only these conversions:

     %s  the user's text, which stays text in an element or a quoted attribute
     %m  more markup
     %z  a size_t
     %g  a double
     %%  a percent sign  */
void annot_markup (const struct annot_html *html, const char *format, ...);

/* Markup for a table that sorts: before its titles, after them, and last.  */
#define ANNOT_TABLE_HEAD "<div class=scrolls tabindex=0><table><thead><tr>"
#define ANNOT_TABLE_BODY "</thead><tbody>\n"
#define ANNOT_TABLE_END "</tbody></table></div>\n"

/* If only SHOWN of ALL the THINGS follow, say so, and how to get the others.
   For a table, call this just before its head.  */
void annot_html_excerpt (const struct annot_html *html, size_t shown,
                         size_t all, const char *things);

/* The cells of the share and the COLUMNS of ROW, or for null their titles.  */
void annot_html_figures (const struct annot_html *html,
                         const struct annot_columns *columns,
                         const struct annot_row *row);

/* A cell that shows FIGURE and sorts by VALUE.  */
void annot_html_number (const struct annot_html *html, long double value,
                        struct annot_figure figure);

/* A cell with COUNT as it is to be shown.  */
void annot_html_count (const struct annot_html *html, long double count);

/* A cell with PART as a share of WHOLE, in the colour of its heat.  */
void annot_html_share (const struct annot_html *html, long double part,
                       long double whole);

/* A function's name as it is shown, and for its tooltip.  Both are to be
   freed.  */
struct annot_html_names
{
  char *shown, *longer;
};

struct annot_html_names annot_html_shorten (const char *function);

/* The attribute that links an <a> to POSITION, if the page can show that.  */
void annot_html_link (struct annot_html *html,
                      const struct annot_position *position);

/* The name of a FUNCTION, which is shortened.  */
void annot_html_name (const struct annot_html *html, const char *function);

/* POSITION, which is a link if the page can show it.  */
void annot_html_position (struct annot_html *html,
                          const struct annot_position *position);

/* "POSITION in FUNCTION", with those two.  */
void annot_html_where (struct annot_html *html,
                       const struct annot_position *position,
                       const char *function);

/* Plots, in svg.c.  A place along the horizontal axis runs from 0 to 1.  */

/* The attribute that gives a shape or an <i> the colour of SERIES, which no
   other series has.  */
void annot_html_tint (const struct annot_html *html, size_t series);

/* Set the first five and zero the rest.  */
struct annot_plot
{
  const struct annot_html *html;
  const char *title, *x_title;
  const char *unit; /* Follows each value, as "%" does.  */
  double most;      /* The largest value.  */

  double ceiling;
  bool has_point;
  double last_place, last_y;
};

void annot_plot_start (struct annot_plot *plot);
void annot_plot_end (const struct annot_plot *plot);

/* Write LABEL on the axis at PLACE.  */
void annot_plot_tick (const struct annot_plot *plot, double place,
                      const char *label);

/* Mark off the stretch from START to END, with LABEL above it if that fits.  */
void annot_plot_stretch (const struct annot_plot *plot, double start,
                         double end, const char *label);

/* TIP shows under the pointer.  SERIES chooses the colour.  */
void annot_plot_bar (const struct annot_plot *plot, double start, double end,
                     double value, size_t series, const char *tip);

/* Add a point, and join it to the one before.  */
void annot_plot_point (struct annot_plot *plot, double place, double value,
                       const char *tip);

/* Write LABEL just above VALUE.  */
void annot_plot_label (const struct annot_plot *plot, double place,
                       double value, const char *label);

/* Each of these prints what goes below a heading.  */
void annot_html_summary (struct annot_html *html);
void annot_html_sites (struct annot_html *html);
void annot_html_callers (struct annot_html *html);
void annot_html_flame (struct annot_html *html);
void annot_html_functions (struct annot_html *html);
void annot_html_lines (struct annot_html *html);
void annot_html_data (struct annot_html *html);
void annot_html_traversals (struct annot_html *html);
void annot_html_unprobed (struct annot_html *html);
void annot_html_ratios (struct annot_html *html);
void annot_html_curve (struct annot_html *html);
void annot_html_phases (struct annot_html *html);
void annot_html_source (struct annot_html *html);

#endif
