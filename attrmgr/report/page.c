/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/page.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "report/columns.h"
#include "support/clean.h"
#include "support/memory.h"
#include "support/short-name.h"

/* Only a damaged file has a part many times its whole.  */
#define MAX_PERCENT 999

#define DOTS "..."

void
annot_set_style (const struct annot_page *page, enum annot_style style)
{
  static const char *const codes[]
      = { [ANNOT_PLAIN] = "",   [ANNOT_BOLD] = ";1",  [ANNOT_FAINT] = ";2",
          [ANNOT_GOOD] = ";32", [ANNOT_WARM] = ";33", [ANNOT_HOT] = ";1;31",
          [ANNOT_NAME] = ";36" };
  if (page->colour)
    fprintf (page->out, "\033[0%sm", codes[style]);
}

void
annot_print_share (const struct annot_page *page, long double cost)
{
  static const enum annot_style styles[ANNOT_MAX_HEAT + 1]
      = { ANNOT_FAINT, ANNOT_PLAIN, ANNOT_WARM, ANNOT_HOT, ANNOT_HOT };
  annot_set_style (page,
                   styles[annot_heat_of (cost, page->results->totals.cost)]);
  fprintf (page->out, "%*s", ANNOT_SHARE_WIDTH,
           annot_format_share (page, cost).text);
  annot_set_style (page, ANNOT_PLAIN);
}

struct annot_figure
annot_format_number (long double number)
{
  struct annot_figure plain, figure;
  snprintf (plain.text, sizeof plain.text, "%.*Lf",
            number == floorl (number) ? 0 : 2, number);
  size_t digits = strcspn (plain.text, ".");
  char *end = figure.text;
  for (size_t i = 0; plain.text[i]; i++)
    {
      if (i > 0 && i < digits && (digits - i) % 3 == 0)
        *end++ = ',';
      *end++ = plain.text[i];
    }
  *end = '\0';
  return figure;
}

struct annot_figure
annot_format_shown (const struct annot_page *page, long double count)
{
  return annot_format_number (annot_shown_count (page->results, count));
}

struct annot_figure
annot_format_within (const struct annot_page *page, long double count,
                     int width)
{
  return annot_format_fitted (annot_shown_count (page->results, count), width);
}

struct annot_figure
annot_format_fitted (long double number, int width)
{
  struct annot_figure figure = annot_format_number (number);
  if ((int)strlen (figure.text) <= width)
    return figure;
  static const char *const units[] = { "", "K", "M", "G", "T", "P", "E" };
  size_t unit = 0;
  for (; number >= 1000 && unit + 1 < ARRAY_SIZE (units); unit++)
    number /= 1000;
  snprintf (figure.text, sizeof figure.text, "%.1Lf%s", number, units[unit]);
  return figure;
}

struct annot_figure
annot_format_size (uint64_t bytes)
{
  static const char *const units[] = { "", "K", "M", "G" };
  size_t unit = 0;
  for (; bytes && bytes % 1024 == 0 && unit + 1 < ARRAY_SIZE (units); unit++)
    bytes /= 1024;
  struct annot_figure figure;
  snprintf (figure.text, sizeof figure.text, "%" PRIu64 "%s", bytes,
            units[unit]);
  return figure;
}

struct annot_figure
annot_format_percent (long double part, long double whole, int decimals)
{
  struct annot_figure figure = { "-" };
  if (whole > 0 && 100 * part / whole > MAX_PERCENT)
    snprintf (figure.text, sizeof figure.text, ">%d%%", MAX_PERCENT);
  else if (whole > 0)
    snprintf (figure.text, sizeof figure.text, "%.*Lf%%", decimals,
              100 * part / whole);
  return figure;
}

struct annot_figure
annot_format_share (const struct annot_page *page, long double cost)
{
  return annot_format_percent (cost, page->results->totals.cost, 1);
}

char *
annot_format_position (const struct annot_position *position)
{
  const char *file = position->file ? position->file : "?";
  if (!position->line)
    return xstrdup (file);
  if (!position->column)
    return xasprintf ("%s:%" PRIu64, file, position->line);
  return xasprintf ("%s:%" PRIu64 ":%" PRIu64, file, position->line,
                    position->column);
}

char *
annot_format_short_position (const struct annot_position *position, int width)
{
  char *text = annot_format_position (position);
  const char *slash = strrchr (text, '/');
  if (!slash || annot_clean_width (text) <= width)
    return text;
  const char *end = text + strlen (text);
  for (const char *p = slash; p > text && end - p + (int)strlen (DOTS) <= width;
       p--)
    if (*p == '/')
      slash = p;
  return reconcat (text, DOTS, slash, NULL);
}

const char *
annot_format_lineless (const struct annot_page *page,
                       const struct annot_site *site)
{
  if (!annot_pseudo_op_name (site->op))
    return annot_format_text (page->results->arena, "op %" PRIu32, site->op);
  return site->position.file ? basename (site->position.file) : "(no source)";
}

int
annot_print_position (const struct annot_page *page,
                      const struct annot_position *position, int width)
{
  char *text = annot_format_short_position (position, width);
  int used = annot_print_clean_tail (page->out, text, width);
  free (text);
  return used;
}

void
annot_end_line (const struct annot_page *page, int used, const char *text)
{
  annot_print_clean (page->out, text, ANNOT_PAGE_WIDTH - used);
  fputc ('\n', page->out);
}

void
annot_end_with_name (const struct annot_page *page, int used,
                     const char *function)
{
  char *name = annot_short_name (function, ANNOT_PAGE_WIDTH - used);
  annot_set_style (page, ANNOT_NAME);
  annot_print_clean (page->out, name, ANNOT_PAGE_WIDTH - used);
  annot_set_style (page, ANNOT_PLAIN);
  fputc ('\n', page->out);
  free (name);
}

const char *
annot_sampling_notice (const struct annot_results *results)
{
  if (!results->windows)
    return "";
  char *text = annot_format_text (
      results->arena,
      "Counts are estimated from %s windows, in which %s of the instructions "
      "ran.\n",
      annot_format_number (results->windows).text,
      annot_format_percent (annot_profiled_share (results), 1, 2).text);
  const char *before = "Too cold to measure, and guessed in the stalls: ";

  /* A cache's instruction misses are in doubt whenever its data misses are.  */
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if ((results->doubtful & ANNOT_KEY_BIT (key))
        && annot_events[key].whole != ANNOT_KEY_INSTRUCTIONS)
      {
        text = annot_format_text (results->arena, "%s%s%s", text, before,
                                  annot_keys[key].name);
        before = ", ";
      }
  return annot_arena_join (results->arena, text, *before == ',' ? ".\n" : "",
                           0);
}

const char *
annot_selection_notice (const struct annot_results *results)
{
  const char *programs = results->selection.programs,
             *threads = results->selection.threads;
  if (!programs && !threads)
    return NULL;
  return annot_format_text (
      results->arena,
      "Only %s%s%s%s%s; shared functions are divided by estimate.",
      threads ? "thread " : "", threads ?: "",
      threads && programs ? " of " : "", programs ? "program " : "",
      programs ?: "");
}

void
annot_print_heading (const struct annot_page *page, const char *label)
{
  const struct annot_results *results = page->results;
  int used = fprintf (page->out, "%s%s%.15g run%s", label,
                      results->per_run ? "Average of " : "", results->runs,
                      results->runs == 1 ? "" : "s");
  if (results->machine)
    used += fprintf (page->out, " on machine ");
  annot_end_line (page, used, results->machine ? results->machine : "");
  fputs (annot_sampling_notice (results), page->out);
  if (annot_selection_notice (results))
    annot_end_line (page, 0, annot_selection_notice (results));
  if (results->threaded)
    fputs (ANNOT_THREADED_NOTICE "\n", page->out);
  if (results->incomplete)
    annot_end_line (page, fprintf (page->out, "This profile is incomplete: "),
                    results->incomplete);
}

void
annot_flow_add (struct annot_flow *flow, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  char *text = xvasprintf (format, arguments);
  va_end (arguments);

  /* The last column is kept for a comma.  */
  const int width = ANNOT_PAGE_WIDTH - 1;
  FILE *out = flow->page->out;
  if (flow->has_items && !flow->is_prose)
    flow->used += fprintf (out, ",");
  if (flow->used > flow->indent
      && flow->used + 1 + annot_clean_width (text) > width)
    annot_flow_end (flow);
  int gap = flow->used < flow->indent ? flow->indent - flow->used : 1;
  flow->used += fprintf (out, "%*s", gap, "");
  flow->used += annot_print_clean (out, text, width - flow->used);
  flow->has_items = true;
  free (text);
}

void
annot_flow_end (struct annot_flow *flow)
{
  if (flow->used)
    fputc ('\n', flow->page->out);
  flow->used = 0;
  flow->has_items = false;
}
