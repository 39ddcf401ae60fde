/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report for a terminal: the totals, the worst rows, the calls that left
   the probed code, and the miss curve.  */

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include <libiberty/libiberty.h>

#include "report/columns.h"
#include "report/text/text.h"

#include "report/text/reports.h"

/* The most rows in each of the lesser tables.  */
#define MAX_ROWS_ASIDE 3

#define LONGEST_BAR 50

/* These many are listed however small the screen is.  */
#define MIN_ROWS 3

/* Print the figures of ROW, or for null their titles; return their width.  */
static int
print_figures (const struct annot_page *page, const struct annot_row *row)
{
  const struct annot_results *results = page->results;
  if (!results->measured)
    return fprintf (page->out, "  ");

  if (row)
    annot_print_share (page, row->cost);
  else
    fprintf (page->out, "%*s", ANNOT_SHARE_WIDTH, annot_cost_title (results));
  int used = ANNOT_SHARE_WIDTH;
  struct annot_columns columns
      = annot_table_columns (results, results->grouping);
  for (size_t i = 0; i < columns.count; i++)
    {
      enum annot_key key = columns.keys[i];
      int width = annot_column_width (key);
      used += fprintf (
          page->out, "  %*s", width,
          row ? annot_format_within (page, annot_figure_of (row, key), width)
                    .text
              : annot_column_title (key));
    }
  return used + fprintf (page->out, "  ");
}

static void
print_row (const struct annot_page *page, const struct annot_row *row)
{
  int used = print_figures (page, row);
  if (page->results->grouping == ANNOT_BY_SITE)
    return annot_end_with_site (page, used, row->site);
  annot_set_style (page, ANNOT_BOLD);
  annot_print_position (page, &row->position, ANNOT_PAGE_WIDTH - used);
  annot_set_style (page, ANNOT_PLAIN);
  fputc ('\n', page->out);
}

/* How many rows are worth listing.  Sites that cost nothing are not, unless
   none has a cost, as in a file of bare ratios.  */
static size_t
count_listed (const struct annot_results *results)
{
  size_t count = results->groups.count;
  if (results->grouping == ANNOT_BY_SITE && count
      && results->groups.rows[0]->cost > 0)
    while (results->groups.rows[count - 1]->cost == 0)
      count--;
  return count;
}

/* Say what part of the COUNT rows the first TOP are.  */
static void
print_footer (const struct annot_page *page, size_t top, size_t count)
{
  const struct annot_results *results = page->results;
  long double cost = 0;
  for (size_t i = 0; i < top; i++)
    cost += results->groups.rows[i]->cost;
  int used = fprintf (page->out, "\nThe worst %zu of %s %s%ss", top,
                      annot_format_number (count).text,
                      results->is_filtered ? "matching " : "",
                      annot_grouping_names[results->grouping]);
  if (cost > 0)
    used += fprintf (page->out, ", with %s of the %s",
                     annot_format_share (page, cost).text,
                     annot_cost_name (results));
  const char *hint = "--top=0 lists all.";
  bool fits = used + strlen (hint) < ANNOT_PAGE_WIDTH;
  fprintf (page->out, ";%c%s\n", fits ? ' ' : '\n', hint);
}

static void
print_ranking (const struct annot_page *page, const struct annot_view *view,
               struct annot_sources *sources)
{
  const struct annot_results *results = page->results;
  size_t count = count_listed (results);
  if (count == 0)
    {
      fputs (results->is_filtered ? "\nNo site matches.\n"
                                  : "\nNo site has any counts.\n",
             page->out);
      return;
    }

  fputc ('\n', page->out);
  annot_set_style (page, ANNOT_BOLD);
  print_figures (page, NULL);
  fputs (annot_grouping_names[results->grouping], page->out);
  annot_set_style (page, ANNOT_PLAIN);
  fputc ('\n', page->out);
  for (size_t i = 0; i < count && i < view->top; i++)
    {
      print_row (page, results->groups.rows[i]);
      annot_print_details (page, results->groups.rows[i], sources,
                           view->height != 0);
    }
  if (count > view->top)
    print_footer (page, view->top, count);
  if (results->grouping == ANNOT_BY_SITE)
    annot_print_other_hints (page, MIN (count, view->top),
                             view->height ? MAX_ROWS_ASIDE : SIZE_MAX);
}

static void
print_unprobed (const struct annot_page *page, size_t shown)
{
  const struct annot_results *results = page->results;
  if (results->n_unprobed == 0)
    return;
  fputs ("\nCalls to code that was not probed", page->out);
  if (results->n_unprobed > shown)
    fprintf (page->out, ", for %zu of %zu functions", shown,
             results->n_unprobed);
  fputs (":\n", page->out);
  for (size_t i = 0; i < results->n_unprobed && i < shown; i++)
    {
      const struct annot_callee *callee = &results->unprobed[i];
      int used = fprintf (page->out, "%18s  ",
                          annot_format_shown (page, callee->calls).text);
      annot_end_with_name (page, used, callee->function);
    }
}

static void
print_curve (const struct annot_page *page)
{
  const struct annot_results *results = page->results;
  const struct annot_curve *curve = &results->curve;
  if (curve->count == 0)
    return;
  long double accesses = results->data_traffic.references;
  long double most = 1;
  for (size_t i = 0; i < curve->count; i++)
    most = fmaxl (most, curve->points[i].misses);

  fputs ("\nData misses in a fully associative cache of each size:\n",
         page->out);
  for (size_t i = 0; i < curve->count; i++)
    {
      const struct annot_curve_point *point = &curve->points[i];
      fprintf (page->out, "%8s  %15s  %7s",
               annot_format_size (point->size_bytes).text,
               annot_format_within (page, point->misses, 15).text,
               annot_format_percent (point->misses, accesses, 2).text);
      long bar = lroundl (point->misses / most * LONGEST_BAR);
      for (long j = 0; j < bar; j++)
        fputs (j ? "#" : "  #", page->out);
      fputc ('\n', page->out);
    }
}

static void
print_page (const struct annot_page *page, const struct annot_view *view,
            struct annot_sources *sources)
{
  annot_print_heading (page, "");
  size_t aside = view->top == SIZE_MAX ? SIZE_MAX : MAX_ROWS_ASIDE;
  if (page->results->grouping == ANNOT_BY_DATA)
    {
      annot_print_data (page, view->top, view->height != 0);
      annot_print_traversals (page, view->top);
      return;
    }
  annot_print_totals (page);
  print_ranking (page, view, sources);
  annot_print_traversals (page, view->height ? aside : view->top);
  print_unprobed (page, aside);
}

static size_t
count_lines (const struct annot_results *results, const struct annot_view *view,
             struct annot_sources *sources)
{
  char *text;
  size_t bytes, lines = 0;
  FILE *draft = open_memstream (&text, &bytes);
  if (!draft)
    xmalloc_failed (BUFSIZ);
  print_page (&(struct annot_page){ draft, results, false }, view, sources);
  fclose (draft);
  for (size_t i = 0; i < bytes; i++)
    lines += text[i] == '\n';
  free (text);
  return lines;
}

void
annot_report_text (FILE *out, const struct annot_results *results,
                   const struct annot_view *view)
{
  struct annot_sources sources = { .profile = results->profile };
  struct annot_view fitted = *view;
  while (view->height && fitted.top > MIN_ROWS
         && count_lines (results, &fitted, &sources) > view->height)
    fitted.top--;

  struct annot_page page = { out, results, view->colour };
  print_page (&page, &fitted, &sources);
  print_curve (&page);
}
