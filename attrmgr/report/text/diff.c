/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <stdlib.h>

#include "report/diff/changes.h"
#include "report/text/reports.h"
#include "report/text/text.h"
#include "support/clean.h"
#include "support/short-name.h"

#define NAME_WIDTH 22
#define TOTAL_WIDTH 19
#define COUNT_WIDTH 13
#define PERCENT_WIDTH 10

/* For the first of two things from the user's code that share a line.  */
#define SHARED_WIDTH 42

/* Print the count KEY of CHANGE, before and after, and its growth, each in
   WIDTH columns; then the growth in percent.  Return the columns used.  */
static int
print_figures (const struct annot_page *page, const struct annot_diff *diff,
               const struct annot_change *change, enum annot_key key, int width)
{
  struct annot_change_figures figures
      = annot_format_change (diff, change, key, width - 1);
  int used
      = fprintf (page->out, "%*s%*s", width, figures.counts[ANNOT_BEFORE].text,
                 width, figures.counts[ANNOT_AFTER].text);
  long double growth = annot_growth (diff, change, key);
  annot_set_style (page, growth > 0   ? ANNOT_HOT
                         : growth < 0 ? ANNOT_GOOD
                                      : ANNOT_FAINT);
  used += fprintf (page->out, "%*s%*s", width, figures.growth.text,
                   PERCENT_WIDTH, figures.percent.text);
  annot_set_style (page, ANNOT_PLAIN);
  return used;
}

static void
print_titles (const struct annot_page *page, const char *first, int width,
              const char *last)
{
  annot_set_style (page, ANNOT_BOLD);
  fprintf (page->out, "%-*s%*s%*s%*s", *first ? NAME_WIDTH : 0, first, width,
           "old", width, "new", width, "change");
  if (*last)
    fprintf (page->out, "%*s  %s", PERCENT_WIDTH, "", last);
  annot_set_style (page, ANNOT_PLAIN);
  fputc ('\n', page->out);
}

static void
print_totals (const struct annot_page *page, const struct annot_diff *diff)
{
  fputc ('\n', page->out);
  print_titles (page, "per run", TOTAL_WIDTH, "");
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (annot_is_total_shown (diff, key))
      {
        fprintf (page->out, "%-*s", NAME_WIDTH, annot_keys[key].name);
        print_figures (page, diff, &diff->totals, key, TOTAL_WIDTH);
        fputc ('\n', page->out);
      }

  struct annot_flow flow = { .page = page };
  annot_key_set lone = diff->results[ANNOT_BEFORE]->measured
                       ^ diff->results[ANNOT_AFTER]->measured;
  if (lone)
    flow.used = fprintf (page->out, "Measured in only one:");
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (lone & ANNOT_KEY_BIT (key))
      annot_flow_add (&flow, "%s", annot_keys[key].name);
  annot_flow_end (&flow);
}

static void
print_edit (const struct annot_page *page, const struct annot_edit *edit)
{
  int used
      = fprintf (page->out, edit->old_function ? "renamed  " : "edited   ");
  if (edit->old_function)
    {
      char *name = annot_short_name (edit->old_function, SHARED_WIDTH);
      used += annot_print_clean (page->out, name, SHARED_WIDTH);
      used += fprintf (page->out, " to ");
      free (name);
    }
  annot_end_with_name (page, used, edit->function);
}

static void
print_edits (const struct annot_page *page, const struct annot_diff *diff,
             size_t top)
{
  if (diff->n_edits)
    fputc ('\n', page->out);
  for (size_t i = 0; i < diff->n_edits && i < top; i++)
    print_edit (page, &diff->edits[i]);
  if (diff->n_edits > top)
    fprintf (page->out, "and %zu more\n", diff->n_edits - top);
}

static void
print_change (const struct annot_page *page, const struct annot_diff *diff,
              const struct annot_change *change, struct annot_sources *sources)
{
  const struct annot_row *row = annot_changed_row (change);
  int used = print_figures (page, diff, change, diff->cost_key, COUNT_WIDTH);
  used += fprintf (page->out, "  ");
  if (diff->grouping == ANNOT_BY_FUNCTION)
    {
      annot_end_with_name (page, used, row->site->copy->function);
      used = fprintf (page->out, "%*sat ", ANNOT_DETAIL_INDENT, "");
      annot_print_position (page, &row->position, ANNOT_PAGE_WIDTH - used);
      fputc ('\n', page->out);
    }
  else
    {
      annot_end_with_site (page, used, row->site);
      annot_print_function (page, row->site, true);

      /* The source at hand is seldom the old one.  */
      if (change->rows[ANNOT_AFTER])
        annot_print_source (page, &row->position, sources);
    }
  if (change->inlined)
    annot_print_other_site (page, ANNOT_ORIGIN_LABEL, change->inlined);
}

static void
print_changes (const struct annot_page *page, const struct annot_diff *diff,
               size_t top)
{
  size_t count = annot_introduce_changes (page->out, diff, top);
  if (count)
    print_titles (page, "", COUNT_WIDTH, annot_change_noun (diff));
  struct annot_sources sources = { .profile = page->results->profile };
  for (size_t i = 0; i < count; i++)
    print_change (page, diff, &diff->changes[i], &sources);
}

static void
print_verdict (const struct annot_page *page, const struct annot_diff *diff,
               const struct annot_gate *gate)
{
  annot_set_style (page, gate->passed ? ANNOT_GOOD : ANNOT_HOT);
  fputs (gate->passed ? "passed" : "FAILED", page->out);
  annot_set_style (page, ANNOT_PLAIN);
  fputs ("  ", page->out);
  annot_print_gate (page->out, diff, gate);
  fputc ('\n', page->out);
}

void
annot_diff_text (FILE *out, const struct annot_diff *diff,
                 const struct annot_gates *gates, const struct annot_view *view)
{
  struct annot_page page = { out, diff->results[ANNOT_BEFORE], view->colour };
  annot_print_heading (&page, "old: ");
  page.results = diff->results[ANNOT_AFTER];
  annot_print_heading (&page, "new: ");
  print_totals (&page, diff);
  print_edits (&page, diff, view->top);
  print_changes (&page, diff, view->top);
  if (gates->count)
    fputc ('\n', out);
  for (size_t i = 0; i < gates->count; i++)
    print_verdict (&page, diff, &gates->items[i]);
  annot_print_objection (out, gates);
}
