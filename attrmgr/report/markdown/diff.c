/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The user's text goes only into tables, through annot_markdown_cell.  */
#include "report/markdown/markdown.h"

#include <stdlib.h>

#include "report/diff/changes.h"
#include "report/sources.h"
#include "support/short-name.h"

#define FIGURE_WIDTH 18
#define POSITION_WIDTH 40

static void
print_verdicts (FILE *out, const struct annot_diff *diff,
                const struct annot_gates *gates)
{
  if (gates->count == 0)
    {
      fputs ("### annot diff\n", out);
      return;
    }
  fprintf (out, "### annot diff: %s\n\n", gates->passed ? "passed" : "FAILED");
  for (size_t i = 0; i < gates->count; i++)
    {
      fputs (gates->items[i].passed ? "- passed " : "- **FAILED** ", out);
      annot_print_gate (out, diff, &gates->items[i]);
      fputc ('\n', out);
    }
  annot_print_objection (out, gates);
}

static void
print_figures (FILE *out, const struct annot_diff *diff,
               const struct annot_change *change, enum annot_key key)
{
  struct annot_change_figures figures
      = annot_format_change (diff, change, key, FIGURE_WIDTH);
  fprintf (out, "| %s | %s | %s | %s |", figures.counts[ANNOT_BEFORE].text,
           figures.counts[ANNOT_AFTER].text, figures.growth.text,
           figures.percent.text);
}

static void
print_name (FILE *out, const char *function)
{
  char *name = annot_short_name (function, ANNOT_CELL_WIDTH);
  annot_markdown_cell (out, name);
  free (name);
}

static void
print_position (FILE *out, const struct annot_position *position)
{
  char *text = annot_format_short_position (position, POSITION_WIDTH);
  annot_markdown_cell (out, text);
  free (text);
}

/* The code of CHANGE, or null.  The source at hand is seldom the old one.  */
static const char *
quote (const struct annot_change *change, struct annot_sources *sources)
{
  const struct annot_row *row = change->rows[ANNOT_AFTER];
  if (!row)
    return NULL;
  const struct annot_source_file *file
      = annot_find_source (sources, &row->position);
  const char *text = annot_source_line (file, row->position.line);
  return text && !file->has_changed ? text + strspn (text, " \t") : NULL;
}

static void
print_changes (FILE *out, const struct annot_diff *diff, size_t top)
{
  size_t count = annot_introduce_changes (out, diff, top);
  if (count == 0)
    return;
  fputs (diff->grouping == ANNOT_BY_FUNCTION
             ? "\n| Old | New | Change | % | Function | Where |\n"
               "|--:|--:|--:|--:|---|---|\n"
             : "\n| Old | New | Change | % | Function | Where | Source |\n"
               "|--:|--:|--:|--:|---|---|---|\n",
         out);
  struct annot_sources sources
      = { .profile = diff->results[ANNOT_AFTER]->profile };
  for (size_t i = 0; i < count; i++)
    {
      const struct annot_change *change = &diff->changes[i];
      const struct annot_row *row = annot_changed_row (change);
      print_figures (out, diff, change, diff->cost_key);
      print_name (out, row->site->copy->function);
      print_position (out, &row->position);
      if (diff->grouping != ANNOT_BY_FUNCTION)
        annot_markdown_cell (out, quote (change, &sources));
      fputc ('\n', out);
    }
}

static void
print_edits (FILE *out, const struct annot_diff *diff, size_t top)
{
  if (diff->n_edits)
    fputs ("\n| Edited function | Where | Renamed from |\n|---|---|---|\n",
           out);
  for (size_t i = 0; i < diff->n_edits && i < top; i++)
    {
      fputc ('|', out);
      print_name (out, diff->edits[i].function);
      print_position (out, &diff->edits[i].position);
      print_name (out, diff->edits[i].old_function ?: "");
      fputc ('\n', out);
    }
  if (diff->n_edits > top)
    fprintf (out, "| and %zu more | | |\n", diff->n_edits - top);
}

static void
print_totals (FILE *out, const struct annot_diff *diff)
{
  fputs ("\n| Old | New | Change | % | Event |\n|--:|--:|--:|--:|---|\n", out);
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (annot_is_total_shown (diff, key))
      {
        print_figures (out, diff, &diff->totals, key);
        fprintf (out, " %s |\n", annot_keys[key].name);
      }
}

static void
print_profiles (FILE *out, const struct annot_diff *diff)
{
  fputs ("\n| Profile | Runs | Machine | Counts missing |\n|---|--:|---|---|\n",
         out);
  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    {
      const struct annot_results *results = diff->results[version];
      fprintf (out, "| %s | %.15g |", annot_version_names[version],
               results->runs);
      annot_markdown_cell (out, results->machine);
      annot_markdown_cell (out, results->incomplete);
      fputc ('\n', out);
    }
}

void
annot_diff_markdown (FILE *out, const struct annot_diff *diff,
                     const struct annot_gates *gates,
                     const struct annot_view *view)
{
  print_verdicts (out, diff, gates);
  print_changes (out, diff, view->top);
  print_edits (out, diff, view->top);
  fputs ("\n<details><summary>Totals per run</summary>\n", out);
  print_totals (out, diff);
  print_profiles (out, diff);
  fputs ("\n</details>\n", out);
}
