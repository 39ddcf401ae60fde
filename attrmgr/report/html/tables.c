/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rankings of the HTML report.  */
#include "report/html/html.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>
#include <libiberty/safe-ctype.h>

#include "analysis/callers/callers.h"
#include "analysis/callers/contexts.h"
#include "analysis/query.h"
#include "base/sort.h"
#include "report/notes.h"
#include "support/memory.h"

/* The most bytes that are quoted on either side of a column.  */
#define MAX_QUOTED 200

/* The user's calls that are listed for a site in other code: those in sight,
   and all.  */
#define MAX_OPEN_CALLS 3
#define MAX_OWN_CALLS 20

ANNOT_COMPARATOR (compare_descending, double, ANNOT_COMPARE (*b, *a));

/* The largest figure for KEY in RANKING that is not among the TOP.  */
static double
first_left_out (struct annot_ranking ranking, enum annot_key key, size_t top)
{
  double *figures = XNEWVEC (double, ranking.count);
  size_t count = 0;
  for (size_t i = 0; i < ranking.count; i++)
    {
      figures[count] = annot_figure_of (ranking.rows[i], key);
      count += figures[count] > 0;
    }
  qsort (figures, count, sizeof *figures, compare_descending);
  double figure = top < count ? figures[top] : 0;
  free (figures);
  return figure;
}

/* The rows of ALL that are among the top in any column, so that sorting by that
   one tells the truth.  */
static struct annot_ranking
choose_rows (const struct annot_html *html, struct annot_ranking all,
             const struct annot_columns *columns)
{
  if (all.count <= html->top)
    return all;
  double limits[ANNOT_MAX_COLUMNS];
  for (size_t i = 0; i < columns->count; i++)
    limits[i] = first_left_out (all, columns->keys[i], html->top);

  struct annot_ranking chosen
      = { .rows = ANNOT_NEW (html->page.results->arena, struct annot_row *,
                             all.count) };
  for (size_t row = 0; row < all.count; row++)
    {
      bool is_chosen = row < html->top;
      for (size_t i = 0; i < columns->count; i++)
        is_chosen |= (double)annot_figure_of (all.rows[row], columns->keys[i])
                     > limits[i];
      if (is_chosen)
        chosen.rows[chosen.count++] = all.rows[row];
    }
  return chosen;
}

/* The length of the word at TEXT, or else 1.  */
static size_t
token_bytes (const char *text)
{
  size_t bytes = 0;
  while (ISIDNUM (text[bytes]) || text[bytes] & 0x80)
    bytes++;
  return bytes ? bytes : 1;
}

/* The line at POSITION, with the word at its column highlighted.  */
static void
print_quotation (struct annot_html *html, const struct annot_position *position)
{
  const struct annot_source_file *file
      = annot_find_source (&html->sources, position);
  const char *text = annot_source_line (file, position->line);
  if (file->has_changed)
    annot_markup (html, "<div class=changed>" ANNOT_CHANGED_NOTE "</div>");
  if (!text || file->has_changed)
    return;

  const char *start = text + strspn (text, " \t");
  const char *token = annot_at_column (text, position->column);
  size_t token_length = token ? token_bytes (token) : 0;
  if (!token)
    token = start;
  if (token - start > MAX_QUOTED)
    start = token;
  struct annot_arena *arena = html->page.results->arena;
  annot_markup (
      html, "<code class=quoted>%s<mark>%s</mark>%s</code>",
      annot_arena_copy_part (arena, start, token - start),
      annot_arena_copy_part (arena, token, token_length),
      annot_format_text (arena, "%.*s", MAX_QUOTED, token + token_length));
}

static void
print_callers (struct annot_html *html, const struct annot_site *site)
{
  const struct annot_function_copy *copy = site->copy;
  bool folds = copy->depth > 1;
  const struct annot_caller *own = annot_own_caller (site);
  if (!own)
    own = copy->caller;
  annot_markup (html,
                folds ? "<details><summary>inlined at " : "<div>inlined at ");
  annot_html_where (html, &own->position, own->function);
  if (!folds)
    return annot_markup (html, "</div>");

  annot_markup (html, ", one of %z calls</summary><ol>", copy->depth);
  for (const struct annot_caller *caller = copy->caller; caller;
       caller = caller->outer)
    {
      annot_markup (html, "<li>");
      annot_html_where (html, &caller->position, caller->function);
    }
  annot_markup (html, "</ol></details>");
}

static void
print_own_call (struct annot_html *html, const struct annot_own_call *each)
{
  annot_markup (html, "<div>%s called from ",
                annot_format_percent (each->share, 1, 0).text);
  annot_html_where (html, &each->call->position, each->call->copy->function);
  annot_markup (html, "</div>");
}

/* The user's lines that led to SITE, if that is in other code.  */
static void
print_own_calls (struct annot_html *html, const struct annot_site *site)
{
  const struct annot_results *results = html->page.results;
  struct annot_own_calls calls
      = annot_called_from (results, site, results->cost_key);
  for (size_t i = 0; i < calls.count && i < MAX_OWN_CALLS; i++)
    {
      if (i == MAX_OPEN_CALLS)
        annot_markup (html, "<details><summary>and from %z more</summary>",
                      calls.count - i);
      print_own_call (html, &calls.items[i]);
      if (i == 0)
        print_quotation (html, &calls.items[i].call->position);
    }
  if (calls.count > MAX_OWN_CALLS)
    annot_markup (html, "<div>The last %z are left out.</div>",
                  calls.count - MAX_OWN_CALLS);
  if (calls.count > MAX_OPEN_CALLS)
    annot_markup (html, "</details>");
}

static void
print_site (struct annot_html *html, const struct annot_row *row)
{
  const struct annot_results *results = html->page.results;
  const struct annot_site *site = row->site;
  if (site->position.line)
    annot_html_position (html, &site->position);
  else
    annot_markup (html, "<bdi>%s</bdi>",
                  annot_format_lineless (&html->page, site));
  annot_markup (html, " %s in ",
                annot_knows_kind (results, site) ? site->kind : "");
  annot_html_name (html, site->copy->function);
  print_quotation (html, &site->position);
  if (site->copy->depth)
    print_callers (html, site);
  if (annot_own_caller (site))
    print_quotation (html, &annot_own_caller (site)->position);
  print_own_calls (html, site);

  const struct annot_note *notes = annot_notes_on (results, row);
  for (const struct annot_note *note = notes; note; note = note->next)
    annot_markup (html, "%m%s%m",
                  note->is_advice     ? "<div class=advice>"
                  : note->starts_line ? "<div>"
                                      : ", ",
                  note->text,
                  !note->next || note->next->starts_line ? "</div>" : "");
}

static void
print_line (struct annot_html *html, const struct annot_row *row)
{
  annot_html_where (html, &row->position, row->site->copy->function);
  print_quotation (html, &row->position);
  print_own_calls (html, row->site);
}

static void
print_caller (struct annot_html *html, const struct annot_row *row)
{
  annot_html_where (html, &row->position, row->site->copy->function);
  print_quotation (html, &row->position);
  const struct annot_site *origin = row->site->origin;
  if (!origin)
    return;
  annot_markup (html, "<div>" ANNOT_ORIGIN_LABEL);
  annot_html_where (html, &origin->position, origin->copy->function);
  annot_markup (html, "</div>");
}

static void
print_function (struct annot_html *html, const struct annot_row *row)
{
  annot_html_name (html, row->site->copy->function);
  annot_markup (html, " ");
  annot_html_position (html, &row->position);
}

static void
print_table (struct annot_html *html, enum annot_grouping grouping,
             void (*describe) (struct annot_html *, const struct annot_row *))
{
  const struct annot_results *results = html->page.results;
  const char *noun = annot_grouping_names[grouping];
  struct annot_columns columns = annot_table_columns (results, grouping);
  struct annot_ranking all = grouping == results->grouping
                                 ? results->groups
                                 : annot_group (results, grouping);
  struct annot_ranking chosen = choose_rows (html, all, &columns);
  annot_html_excerpt (html, html->top, all.count,
                      annot_format_text (results->arena,
                                         "%ss, in whichever column is sorted",
                                         noun));
  annot_markup (html, ANNOT_TABLE_HEAD);
  annot_html_figures (html, &columns, NULL);
  annot_markup (html, "<th class=words>%m" ANNOT_TABLE_BODY, noun);
  for (size_t i = 0; i < chosen.count; i++)
    {
      annot_markup (html, i < html->top ? "<tr>" : "<tr hidden>");
      annot_html_figures (html, &columns, chosen.rows[i]);
      annot_markup (html, "<td class=words>");
      describe (html, chosen.rows[i]);
      annot_markup (html, "\n");
    }
  annot_markup (html, ANNOT_TABLE_END);
}

void
annot_html_sites (struct annot_html *html)
{
  print_table (html, ANNOT_BY_SITE, print_site);
}

void
annot_html_lines (struct annot_html *html)
{
  print_table (html, ANNOT_BY_LINE, print_line);
}

void
annot_html_callers (struct annot_html *html)
{
  const struct annot_results *results = html->page.results;
  annot_markup (html,
                "<p>Each of your lines, with the code of system headers ");
  annot_markup (
      html,
      annot_has_contexts (results->contexts, results->cost_key)
          ? "and libraries that runs under it.</p>\n"
          : "that was inlined there. This profile has no calling contexts, so "
            "code that was called keeps its own cost.</p>\n");
  print_table (html, ANNOT_BY_CALLER, print_caller);
}

void
annot_html_functions (struct annot_html *html)
{
  print_table (html, ANNOT_BY_FUNCTION, print_function);
}

void
annot_html_unprobed (struct annot_html *html)
{
  const struct annot_results *results = html->page.results;
  annot_html_excerpt (html, html->top, results->n_unprobed, "functions");
  annot_markup (html, ANNOT_TABLE_HEAD "<th aria-sort=descending>calls"
                                       "<th class=words>to" ANNOT_TABLE_BODY);
  for (size_t i = 0; i < results->n_unprobed && i < html->top; i++)
    {
      const struct annot_callee *callee = &results->unprobed[i];
      annot_markup (html, "<tr>");
      annot_html_count (html, callee->calls);
      annot_markup (html, "<td class=words>");
      annot_html_name (html, callee->function);
      annot_markup (html, "\n");
    }
  annot_markup (html, ANNOT_TABLE_END);
}
