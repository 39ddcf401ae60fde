/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The report for a terminal: the totals, the worst rows, and the calls that
   left the probed code.  */
#include "report/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

#include "report/clean.h"
#include "report/sources.h"

#define PAGE_WIDTH 100

/* Of the lines below a row's figures.  */
#define INDENT 8

#define MAX_UNPROBED_SHOWN 5

/* Twenty digits, their commas, two decimals and a null.  */
#define FIGURE_BYTES 32

struct page
{
  FILE *out;
  const struct annot_results *results;
  struct annot_sources sources;
};

/* FIGURE with commas between its thousands.  */
static const char *
format_exactly (long double figure, char text[FIGURE_BYTES])
{
  char plain[FIGURE_BYTES];
  snprintf (plain, sizeof plain, "%.*Lf", figure == floorl (figure) ? 0 : 2,
            figure);
  size_t digits = strcspn (plain, ".");
  char *end = text;
  for (size_t i = 0; plain[i]; i++)
    {
      if (i > 0 && i < digits && (digits - i) % 3 == 0)
        *end++ = ',';
      *end++ = plain[i];
    }
  *end = '\0';
  return text;
}

/* Likewise, but as "12.3M" if it would be wider than WIDTH.  */
static const char *
format_within (long double figure, int width, char text[FIGURE_BYTES])
{
  if ((int)strlen (format_exactly (figure, text)) <= width)
    return text;
  int thousands = (int)log10l (figure) / 3;
  snprintf (text, FIGURE_BYTES, "%.1Lf%c", figure / powl (1000, thousands),
            " KMGTPE"[thousands]);
  return text;
}

static bool
is_measured (const struct page *page, enum annot_key key)
{
  return page->results->measured & ANNOT_KEY_BIT (key);
}

/* End the line, of which USED columns are taken, with TEXT.  */
static void
end_line (const struct page *page, int used, const char *text)
{
  annot_print_clean (page->out, text, PAGE_WIDTH - used);
  fputc ('\n', page->out);
}

static void
print_heading (const struct page *page)
{
  const struct annot_results *results = page->results;
  int used = fprintf (page->out, "%s%.15g run%s",
                      results->per_run ? "Average of " : "", results->runs,
                      results->runs == 1 ? "" : "s");
  if (results->machine)
    used += fprintf (page->out, " on machine ");
  end_line (page, used, results->machine ? results->machine : "");
  if (results->threaded)
    fputs ("Several threads ran; traffic between their caches is not "
           "modelled.\n",
           page->out);
  if (results->incomplete)
    end_line (page, fprintf (page->out, "This profile is incomplete: "),
              results->incomplete);
}

/* Print the total of KEY as a share of the events that could cause it.  */
static void
print_rate (const struct page *page, enum annot_key key)
{
  static const enum annot_key causes[ANNOT_N_KEYS] = {
    [ANNOT_KEY_I1_MISSES] = ANNOT_KEY_INSTRUCTIONS,
    [ANNOT_KEY_LL_INSTRUCTION_MISSES] = ANNOT_KEY_INSTRUCTIONS,
    [ANNOT_KEY_D1_MISSES] = ANNOT_KEY_READS,
    [ANNOT_KEY_LL_MISSES] = ANNOT_KEY_READS,
    [ANNOT_KEY_MISPREDICTS] = ANNOT_KEY_BRANCHES,
    [ANNOT_KEY_INDIRECT_MISPREDICTS] = ANNOT_KEY_INDIRECT_BRANCHES,
  };
  const uint64_t *counts = page->results->totals.counts;
  enum annot_key cause = causes[key];
  bool is_data = cause == ANNOT_KEY_READS;
  double whole = (double)counts[cause]
                 + (is_data ? (double)counts[ANNOT_KEY_WRITES] : 0);
  if (whole > 0)
    fprintf (page->out, "  %6.2f%% of %s", 100 * (double)counts[key] / whole,
             is_data ? "reads and writes" : annot_keys[cause].name);
}

static void
print_totals (const struct page *page)
{
  const struct annot_results *results = page->results;
  if (results->measured)
    fputc ('\n', page->out);
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (is_measured (page, key))
      {
        char text[FIGURE_BYTES];
        fprintf (page->out, "  %-21s %17s", annot_keys[key].name,
                 format_exactly (
                     annot_shown_count (results, results->totals.counts[key]),
                     text));
        print_rate (page, key);
        fputc ('\n', page->out);
      }
}

/* Print the figures of ROW, or for null their titles; return their width.  */
static int
print_figures (const struct page *page, const struct annot_row *row)
{
  const struct annot_results *results = page->results;
  if (!results->measured)
    return fprintf (page->out, "  ");

  double total_cycles = results->totals.cost_cycles;
  int used = row ? fprintf (
                 page->out, "%5.1f%%  ",
                 total_cycles > 0 ? 100 * row->cost_cycles / total_cycles : 0)
                 : fprintf (page->out, "%6s  ", "cost");

  const enum annot_key columns[]
      = { results->grouping == ANNOT_BY_SITE ? ANNOT_KEY_EXECUTIONS
                                             : ANNOT_KEY_INSTRUCTIONS,
          ANNOT_KEY_D1_MISSES, ANNOT_KEY_LL_MISSES, ANNOT_KEY_I1_MISSES,
          ANNOT_KEY_MISPREDICTS };
  for (size_t i = 0; i < ARRAY_SIZE (columns); i++)
    {
      enum annot_key key = columns[i];
      if (key != ANNOT_KEY_EXECUTIONS && !is_measured (page, key))
        continue;
      const char *cell = annot_keys[key].name;
      int width = (int)annot_keys[key].length;
      char text[FIGURE_BYTES];
      if (row)
        {
          long double figure = annot_shown_count (results, row->counts[key]);
          if (key == ANNOT_KEY_MISPREDICTS)
            figure += annot_shown_count (
                results, row->counts[ANNOT_KEY_INDIRECT_MISPREDICTS]);
          cell = format_within (figure, width, text);
        }
      used += fprintf (page->out, "%*s  ", width, cell);
    }
  return used;
}

/* As "FILE:LINE:COLUMN", or as much as is known; to be freed.  */
static char *
format_position (const struct annot_position *position)
{
  const char *file = position->file ? position->file : "?";
  if (!position->line)
    return xstrdup (file);
  if (!position->column)
    return xasprintf ("%s:%" PRIu64, file, position->line);
  return xasprintf ("%s:%" PRIu64 ":%" PRIu64, file, position->line,
                    position->column);
}

static int
print_position (const struct page *page, const struct annot_position *position,
                int width)
{
  char *text = format_position (position);
  int used = annot_print_clean_tail (page->out, text, width);
  free (text);
  return used;
}

/* Start a line below a row with TEXT, and return the columns used.  */
static int
start_detail (const struct page *page, const char *text)
{
  return fprintf (page->out, "%*s%s", INDENT, "", text);
}

static void
print_callers (const struct page *page, const struct annot_context *context)
{
  for (size_t i = 0; i < context->depth; i++)
    {
      const struct annot_caller *caller = &context->callers[i];
      int used = start_detail (page, "inlined ");
      if (caller->position.line)
        {
          used += fprintf (page->out, "at ");
          used += print_position (page, &caller->position, PAGE_WIDTH / 3);
          used += fprintf (page->out, " ");
        }
      end_line (page, used + fprintf (page->out, "in "), caller->function);
    }
}

/* Attributes with no column: the papers' and the user's.  A derived dmr would
   only repeat the columns.  */
static void
print_bare_attrs (const struct page *page, const struct annot_row *row)
{
  bool has_accesses
      = row->counts[ANNOT_KEY_READS] || row->counts[ANNOT_KEY_WRITES];
  for (size_t i = 0; i < row->site->n_attrs; i++)
    {
      const struct annot_attr *attr = &row->site->attrs[i];
      if (annot_keys[attr->key].role != ANNOT_ROLE_BARE
          || (attr->key == ANNOT_KEY_DMR && has_accesses))
        continue;
      char number[ANNOT_NUMBER_BYTES];
      char *text = concat (annot_keys[attr->key].name, attr->suffix, " ",
                           annot_attr_value_text (attr, number), NULL);
      end_line (page, start_detail (page, ""), text);
      free (text);
    }
}

static void
print_row (struct page *page, const struct annot_row *row)
{
  const struct annot_site *site = row->site;
  bool by_site = page->results->grouping == ANNOT_BY_SITE;

  int used = print_figures (page, row);
  if (by_site && !row->position.line)
    fprintf (page->out, "op %" PRIu32, site->op);
  else
    print_position (page, &row->position, PAGE_WIDTH - used);
  fputc ('\n', page->out);

  used = start_detail (page, "");
  if (by_site && page->results->measured)
    used += fprintf (page->out, "%s ", site->kind);
  end_line (page, used + fprintf (page->out, "in "), site->context->function);
  if (by_site)
    {
      print_callers (page, site->context);
      print_bare_attrs (page, row);
    }

  const char *source = annot_source_line (&page->sources, &row->position);
  if (source)
    end_line (page, start_detail (page, "| "), source + strspn (source, " \t"));
}

/* How many rows are worth listing.  Sites that cost nothing are not, unless
   none has a cost, as in a file of bare ratios.  */
static size_t
count_listed (const struct annot_results *results)
{
  size_t count = results->groups.count;
  if (results->grouping == ANNOT_BY_SITE && results->totals.cost_cycles > 0)
    while (results->groups.rows[count - 1]->cost_cycles == 0)
      count--;
  return count;
}

static void
print_ranking (struct page *page, size_t top)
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
  for (size_t i = 0; i < count && i < top; i++)
    print_row (page, ranking->rows[i]);
  if (count > top)
    fprintf (page->out, "\nThe worst %zu of %zu %ss%s; --top=0 lists all.\n",
             top, count, noun, count < ranking->count ? " with a cost" : "");
}

static void
print_unprobed (const struct page *page, size_t top)
{
  const struct annot_results *results = page->results;
  size_t shown = top == SIZE_MAX ? top : MAX_UNPROBED_SHOWN;
  if (results->n_unprobed)
    fputs ("\nCalls to code that was not probed:\n", page->out);
  for (size_t i = 0; i < results->n_unprobed && i < shown; i++)
    {
      const struct annot_callee *callee = &results->unprobed[i];
      char text[FIGURE_BYTES];
      format_exactly (annot_shown_count (results, callee->calls), text);
      end_line (page, fprintf (page->out, "%18s  ", text), callee->function);
    }
  if (results->n_unprobed > shown)
    fprintf (page->out, "%18s  and %zu more\n", "",
             results->n_unprobed - shown);
}

void
annot_report_text (FILE *out, const struct annot_results *results, size_t top,
                   struct annot_arena *arena)
{
  struct page page = { out, results, { .arena = arena } };
  print_heading (&page);
  print_totals (&page);
  print_ranking (&page, top);
  print_unprobed (&page, top);
}
