/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report for a terminal: the totals, the worst rows, the miss curve, and
   the calls that left the probed code.  */
#include "report/report.h"

#include <inttypes.h>
#include <math.h>

#include <libiberty/libiberty.h>

#include "report/text.h"

#define MAX_UNPROBED_SHOWN 5
#define LONGEST_BAR 50

/* Print the figures of ROW, or for null their titles; return their width.  */
static int
print_figures (const struct annot_page *page, const struct annot_row *row)
{
  const struct annot_results *results = page->results;
  if (!results->measured)
    return fprintf (page->out, "  ");

  bool has_stalls = annot_is_measured (results, ANNOT_KEY_STALL_CYCLES);
  int used
      = row ? fprintf (
            page->out, "%6s  ",
            annot_format_percent (row->cost, results->totals.cost, 1).text)
            : fprintf (page->out, "%6s  ", has_stalls ? "stalls" : "misses");

  enum annot_key first = results->grouping == ANNOT_BY_SITE
                             ? ANNOT_KEY_EXECUTIONS
                             : ANNOT_KEY_INSTRUCTIONS;
  const struct
  {
    enum annot_key key;
    const char *title;
  } columns[] = {
    { first, annot_keys[first].name },  { ANNOT_KEY_D1_MISSES, "d1_miss" },
    { ANNOT_KEY_L2_MISSES, "l2_miss" }, { ANNOT_KEY_LL_MISSES, "ll_miss" },
    { ANNOT_KEY_I1_MISSES, "i1_miss" }, { ANNOT_KEY_MISPREDICTS, "mispred" },
  };
  for (size_t i = 0; i < ARRAY_SIZE (columns); i++)
    {
      enum annot_key key = columns[i].key;
      if (key != ANNOT_KEY_EXECUTIONS && !annot_is_measured (results, key))
        continue;
      if (!row)
        {
          used += fprintf (page->out, "%s  ", columns[i].title);
          continue;
        }
      int width = (int)strlen (columns[i].title);
      long double count = key == ANNOT_KEY_MISPREDICTS ? annot_mispredicts (row)
                                                       : row->counts[key];
      used += fprintf (page->out, "%*s  ", width,
                       annot_format_within (page, count, width).text);
    }
  return used;
}

static void
print_row (const struct annot_page *page, const struct annot_row *row,
           struct annot_sources *sources)
{
  int used = print_figures (page, row);
  if (page->results->grouping == ANNOT_BY_SITE && !row->position.line)
    fprintf (page->out, "op %" PRIu32, row->site->op);
  else
    annot_print_position (page, &row->position, ANNOT_PAGE_WIDTH - used);
  fputc ('\n', page->out);
  annot_print_details (page, row, sources);
}

/* How many rows are worth listing.  Sites that cost nothing are not, unless
   none has a cost, as in a file of bare ratios.  */
static size_t
count_listed (const struct annot_results *results)
{
  size_t count = results->groups.count;
  if (results->grouping == ANNOT_BY_SITE && results->totals.cost > 0)
    while (results->groups.rows[count - 1]->cost == 0)
      count--;
  return count;
}

static void
print_ranking (const struct annot_page *page, size_t top)
{
  const struct annot_ranking *ranking = &page->results->groups;
  const char *noun = annot_grouping_names[page->results->grouping];
  size_t count = count_listed (page->results);
  if (count == 0)
    {
      fputs ("\nNo site has any counts.\n", page->out);
      return;
    }

  fputc ('\n', page->out);
  print_figures (page, NULL);
  fprintf (page->out, "%s\n", noun);
  struct annot_sources sources = { .arena = page->results->arena };
  for (size_t i = 0; i < count && i < top; i++)
    print_row (page, ranking->rows[i], &sources);
  if (count > top)
    fprintf (page->out, "\nThe worst %zu of %zu %ss%s; --top=0 lists all.\n",
             top, count, noun, count < ranking->count ? " with a cost" : "");
}

static void
print_unprobed (const struct annot_page *page, size_t top)
{
  const struct annot_results *results = page->results;
  size_t shown = top == SIZE_MAX ? top : MAX_UNPROBED_SHOWN;
  if (results->n_unprobed)
    fputs ("\nCalls to code that was not probed:\n", page->out);
  for (size_t i = 0; i < results->n_unprobed && i < shown; i++)
    {
      const struct annot_callee *callee = &results->unprobed[i];
      int used = fprintf (page->out, "%18s  ",
                          annot_format_shown (page, callee->calls).text);
      annot_end_line (page, used, callee->function);
    }
  if (results->n_unprobed > shown)
    fprintf (page->out, "%18s  and %zu more\n", "",
             results->n_unprobed - shown);
}

static void
print_curve (const struct annot_page *page)
{
  const struct annot_results *results = page->results;
  const struct annot_curve *curve = &results->curve;
  if (curve->count == 0)
    return;
  long double accesses
      = annot_traffic_of (results, &results->totals, ANNOT_SIDE_DATA)
            .references;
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

void
annot_report_text (FILE *out, const struct annot_results *results, size_t top)
{
  struct annot_page page = { out, results };
  annot_print_heading (&page);
  annot_print_totals (&page);
  print_ranking (&page, top);
  print_curve (&page);
  print_unprobed (&page, top);
}
