/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the text report says below a row: its source, where it was inlined,
   and how it behaves.  */
#include "report/text/text.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/callers/callers.h"
#include "analysis/data/advice.h"
#include "report/notes.h"
#include "support/clean.h"
#include "support/memory.h"

/* A longer chain of inlined calls is cut in a brief report.  */
#define MAX_BRIEF_DEPTH 3

/* The user's calls that are listed for a site in other code.  */
#define MAX_OWN_CALLS 5
#define MAX_BRIEF_OWN_CALLS 2
#define LEAST_SHARE 0.01
#define LEAST_BRIEF_SHARE 0.05

void
annot_end_with_site (const struct annot_page *page, int used,
                     const struct annot_site *site)
{
  annot_set_style (page, ANNOT_BOLD);
  int room = ANNOT_PAGE_WIDTH - used;
  if (site->position.line)
    annot_print_position (page, &site->position, room);
  else
    annot_print_clean_tail (page->out, annot_format_lineless (page, site),
                            room);
  annot_set_style (page, ANNOT_PLAIN);
  fputc ('\n', page->out);
}

/* Start a line with TEXT, and return the columns used.  */
static int
start_detail (const struct annot_page *page, const char *text)
{
  annot_set_style (page, ANNOT_FAINT);
  int used = fprintf (page->out, "%*s%s", ANNOT_DETAIL_INDENT, "", text);
  annot_set_style (page, ANNOT_PLAIN);
  return used;
}

void
annot_print_function (const struct annot_page *page,
                      const struct annot_site *site, bool with_kind)
{
  int used = start_detail (page, "");
  if (with_kind && annot_knows_kind (page->results, site))
    used += fprintf (page->out, "%s ", site->kind);
  annot_end_with_name (page, used + fprintf (page->out, "in "),
                       site->copy->function);
}

/* Print TEXT, and on a line below put a caret under its byte at OFFSET.  A long
   line loses whichever ends are far from there.  */
static void
print_with_caret (const struct annot_page *page, const char *text,
                  size_t offset)
{
  int room = ANNOT_PAGE_WIDTH - start_detail (page, "| ");
  long spare = room - annot_clean_width (text + offset);
  char *before = xstrndup (text, offset);
  int column = annot_print_clean_tail (page->out, before,
                                       spare > room / 2 ? spare : room / 2);
  free (before);
  annot_end_line (page, ANNOT_PAGE_WIDTH - room + column, text + offset);

  start_detail (page, "| ");
  annot_set_style (page, ANNOT_GOOD);
  fprintf (page->out, "%*s^", column, "");
  annot_set_style (page, ANNOT_PLAIN);
  fputc ('\n', page->out);
}

void
annot_print_source (const struct annot_page *page,
                    const struct annot_position *position,
                    struct annot_sources *sources)
{
  if (!position->line)
    return;
  const struct annot_source_file *file = annot_find_source (sources, position);
  const char *text = annot_source_line (file, position->line);
  if (file->has_changed)
    return annot_end_line (page, start_detail (page, "| "), ANNOT_CHANGED_NOTE);
  if (!text)
    return;

  const char *start = text + strspn (text, " \t");
  const char *column = annot_at_column (text, position->column);
  if (column)
    print_with_caret (page, start, (size_t)(column - start));
  else
    annot_end_line (page, start_detail (page, "| "), start);
}

static void
print_caller (const struct annot_page *page, const struct annot_caller *caller,
              size_t n_skipped)
{
  int used = start_detail (page, "inlined ");
  if (n_skipped)
    used += fprintf (page->out, "through %zu more ", n_skipped);
  if (caller->position.line)
    {
      used += fprintf (page->out, "at ");
      used += annot_print_position (page, &caller->position,
                                    ANNOT_PAGE_WIDTH / 3);
      used += fprintf (page->out, " ");
    }
  annot_end_with_name (page, used + fprintf (page->out, "in "),
                       caller->function);
}

static void
print_callers (const struct annot_page *page, const struct annot_site *site,
               struct annot_sources *sources, bool is_brief)
{
  const struct annot_function_copy *copy = site->copy;
  const struct annot_caller *own = annot_own_caller (site);
  size_t n_skipped = 0;
  for (const struct annot_caller *caller = copy->caller; caller;
       caller = caller->outer)
    {
      if (is_brief && copy->depth > MAX_BRIEF_DEPTH && caller->outer
          && caller != (own ? own : copy->caller))
        {
          n_skipped++;
          continue;
        }
      print_caller (page, caller, n_skipped);
      n_skipped = 0;
      if (caller == own)
        annot_print_source (page, &caller->position, sources);
    }
}

void
annot_print_other_site (const struct annot_page *page, const char *label,
                        const struct annot_site *site)
{
  int used = start_detail (page, label);
  if (site->position.line)
    {
      used
          += annot_print_position (page, &site->position, ANNOT_PAGE_WIDTH / 3);
      used += fprintf (page->out, " in ");
    }
  annot_end_with_name (page, used, site->copy->function);
}

static void
print_own_calls (const struct annot_page *page, struct annot_own_calls calls,
                 struct annot_sources *sources, bool is_brief)
{
  size_t most = is_brief ? MAX_BRIEF_OWN_CALLS : MAX_OWN_CALLS;
  for (size_t i = 0; i < calls.count && i < most; i++)
    {
      const struct annot_own_call *each = &calls.items[i];
      if (i && each->share < (is_brief ? LEAST_BRIEF_SHARE : LEAST_SHARE))
        return;
      annot_print_other_site (
          page,
          annot_format_text (page->results->arena, "%s called from ",
                             annot_format_percent (each->share, 1, 0).text),
          each->call);
      if (i == 0)
        annot_print_source (page, &each->call->position, sources);
    }
}

static void
print_advice (const struct annot_page *page, const char *text)
{
  annot_set_style (page, ANNOT_GOOD);
  struct annot_flow flow = { .page = page, .is_prose = true };
  flow.used = fprintf (page->out, "%*shint:", ANNOT_DETAIL_INDENT, "");
  flow.indent = flow.used + 1;
  for (char *rest = annot_arena_copy (page->results->arena, text); rest;)
    annot_flow_add (&flow, "%s", strsep (&rest, " "));
  annot_set_style (page, ANNOT_PLAIN);
  annot_flow_end (&flow);
}

static void
print_notes (const struct annot_page *page, const struct annot_row *row)
{
  struct annot_flow flow = { .page = page, .indent = ANNOT_DETAIL_INDENT };
  for (const struct annot_note *note = annot_notes_on (page->results, row);
       note; note = note->next)
    {
      if (note->starts_line)
        annot_flow_end (&flow);
      if (note->is_advice)
        print_advice (page, note->text);
      else
        annot_flow_add (&flow, "%s", note->text);
    }
  annot_flow_end (&flow);
}

void
annot_print_details (const struct annot_page *page, const struct annot_row *row,
                     struct annot_sources *sources, bool is_brief)
{
  const struct annot_results *results = page->results;
  const struct annot_site *site = row->site;
  if (results->grouping == ANNOT_BY_FILE)
    return;

  bool by_site = results->grouping == ANNOT_BY_SITE;
  struct annot_own_calls calls = { 0 };
  if (by_site || results->grouping == ANNOT_BY_LINE)
    calls = annot_called_from (results, site, results->cost_key);
  annot_print_function (page, site, by_site);
  if (results->grouping != ANNOT_BY_FUNCTION
      && !(by_site && is_brief && (annot_own_caller (site) || calls.count)))
    annot_print_source (page, &row->position, sources);
  if (site->origin)
    annot_print_other_site (page, ANNOT_ORIGIN_LABEL, site->origin);
  if (by_site)
    print_callers (page, site, sources, is_brief);
  print_own_calls (page, calls, sources, is_brief);
  if (by_site)
    print_notes (page, row);
}

void
annot_print_other_hints (const struct annot_page *page, size_t listed,
                         size_t most)
{
  const struct annot_results *results = page->results;
  size_t shown = 0;
  for (size_t i = listed; i < results->sites.count && shown < most; i++)
    {
      const struct annot_row *row = results->sites.rows[i];
      struct annot_advice advice
          = annot_advice_of (results, results->data, row);
      if (advice.count == 0)
        continue;
      if (shown++ == 0)
        fputs ("\nHints for other sites:\n", page->out);
      annot_end_with_users_position (page, fprintf (page->out, "  "), row->site,
                                     1);
      for (size_t j = 0; j < advice.count; j++)
        print_advice (page, advice.items[j].text);
    }
}
