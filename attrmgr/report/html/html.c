/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The HTML report: its frame, and which sections it has.  */
#include "report/html/html.h"

#include <libiberty/libiberty.h>

#include "analysis/data/data.h"
#include "analysis/results/phases.h"
#include "analysis/results/ratios.h"
#include "format/header.h"
#include "support/text-file.h"

ANNOT_EMBED (annot_html_style, "attrmgr/report/html/html.css");
ANNOT_EMBED (annot_html_script, "attrmgr/report/html/html.js");
ANNOT_EMBED (annot_flame_script, "attrmgr/report/html/flame.js");

/* The table by caller says something new once this share of the cost is outside
   the user's own lines.  */
#define LEAST_FOREIGN_SHARE 0.01

struct section
{
  const char *id, *title;
  void (*print) (struct annot_html *);
  bool is_present;
};

/* The name of the program, or else of a library.  */
static const char *
title_of (const struct annot_profile *profile)
{
  const char *title = "Profile";
  ANNOT_FOR_EACH_MEMBER (attr, profile, ANNOT_KEY_BUILD)
    {
      char *module = annot_arena_copy (profile->arena, attr->suffix);
      title = basename (strsep (&module, "@"));
      if (!strstr (title, ".so"))
        break;
    }
  return title;
}

static bool
has_foreign_cost (const struct annot_results *results)
{
  long double cost = 0;
  for (size_t i = 0; i < results->sites.count; i++)
    if (!annot_is_own_line (&results->sites.rows[i]->position))
      cost += results->sites.rows[i]->cost;
  return cost > LEAST_FOREIGN_SHARE * results->totals.cost;
}

/* The policy forbids every request, should some markup ever slip through.  */
static void
print_head (const struct annot_html *html, const char *title)
{
  annot_markup (
      html,
      "<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
      "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
      "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
      "<title>%s - annot</title>\n<style>\n%m</style>\n</head>\n",
      title, annot_html_style);
}

void
annot_report_html (FILE *out, const struct annot_results *results,
                   const struct annot_view *view)
{
  struct annot_html html = { .page = { .out = out, .results = results },
                             .top = view->top,
                             .sources.profile = results->profile,
                             .lines = annot_count_lines (results) };
  bool is_by_caller = results->grouping == ANNOT_BY_CALLER;
  bool has_flame = results->sites.count && results->sites.rows[0]->cost > 0;
  const struct section sections[] = {
    { "summary", "Summary", annot_html_summary, true },
    { "callers", "Callers", annot_html_callers, is_by_caller },
    { "sites", "Sites", annot_html_sites, true },
    { "callers", "Callers", annot_html_callers,
      !is_by_caller && has_foreign_cost (results) },
    { "lines", "Lines", annot_html_lines, results->grouping == ANNOT_BY_LINE },
    { "functions", "Functions", annot_html_functions, results->measured != 0 },
    { "flame", "Flame graph", annot_html_flame, has_flame },
    { "data", "Data", annot_html_data, results->data->n_objects > 0 },
    { "trees", "Trees", annot_html_traversals, results->traversals.count > 0 },
    { "ratios", "Miss ratios", annot_html_ratios,
      annot_ratios_of (results).all_sites > 0 },
    { "curve", "Miss curve", annot_html_curve, results->curve.count > 0 },
    { "phases", "Phases", annot_html_phases,
      annot_find_phases (results->profile)->n_slices > 0 },
    { "unprobed", "Unprobed calls", annot_html_unprobed,
      results->n_unprobed > 0 },
    { "source", "Source", annot_html_source, html.lines.count > 0 },
  };
  const struct section *end = sections + ARRAY_SIZE (sections);

  const char *title = title_of (results->profile);
  print_head (&html, title);
  annot_markup (&html, "<body>\n<header><h1>%s</h1>\n<nav>\n", title);
  for (const struct section *section = sections; section < end; section++)
    if (section->is_present)
      annot_markup (&html, "<a href=#%m>%m</a>\n", section->id, section->title);
  annot_markup (&html, "</nav></header>\n<main>\n");
  for (const struct section *section = sections; section < end; section++)
    if (section->is_present)
      {
        annot_markup (&html, "<section id=%m>\n<h2>%m</h2>\n", section->id,
                      section->title);
        section->print (&html);
        annot_markup (&html, "</section>\n");
      }
  annot_markup (&html, "</main>\n<script>\n%m%m</script>\n</body>\n</html>\n",
                annot_html_script, has_flame ? annot_flame_script : "");
}
