/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The source in the HTML report, with counts and heat.  Browsers lay out only
   the files that are open, so a page with many stays quick.  */
#include "report/html.h"

/* Longer files, and those of the system, are shown in excerpts.  So are all
   once the page has many lines.  */
#define MAX_WHOLE_LINES 1500
#define MAX_WHOLE_LINES_IN_ALL 10000
#define CONTEXT 5

static void
print_share (const struct annot_html *html, long double cost)
{
  annot_markup (html, "<td>%s",
                cost > 0 ? annot_format_share (&html->page, cost).text : "");
}

static void
print_counts (const struct annot_html *html,
              const struct annot_columns *columns,
              const struct annot_counted_line *line)
{
  const struct annot_row *row = line->row;
  long double cost = row ? row->cost : 0;
  annot_markup (
      html, "<tr id=L%z class=heat%z>", (size_t)(line - html->lines.items),
      (size_t)annot_heat_of (html->page.results, cost + line->inlined_cost));
  print_share (html, cost);
  print_share (html, line->inlined_cost);
  for (size_t i = 0; i < columns->count; i++)
    {
      long double count = row ? annot_figure_of (row, columns->keys[i]) : 0;
      annot_markup (html, "<td>%s",
                    count > 0 ? annot_format_shown (&html->page, count).text
                              : "");
    }
}

static void
print_listing (const struct annot_html *html, struct annot_listing listing)
{
  const struct annot_results *results = html->page.results;
  struct annot_columns columns = annot_margin_columns (results);
  annot_markup (
      html,
      "<div class=scrolls tabindex=0><table class=listing><thead><tr>"
      "<th>%s<th title='share of the code inlined at the line'>inlined",
      annot_cost_title (results));
  for (size_t i = 0; i < columns.count; i++)
    annot_markup (html, "<th>%s", annot_column_title (columns.keys[i]));
  annot_markup (html, "<th>line<th>" ANNOT_TABLE_BODY);

  size_t margin_cells = 2 + columns.count;
  while (annot_next_line (&listing))
    {
      if (listing.follows_gap)
        annot_markup (html, "<tr class=gap><td colspan=%z>\n",
                      margin_cells + 2);
      if (listing.counted)
        print_counts (html, &columns, listing.counted);
      else
        annot_markup (html, "<tr><td colspan=%z>", margin_cells);
      annot_markup (html, "<th>%z<td>%s</tr>\n", (size_t)listing.number,
                    listing.text ? listing.text : "");
    }
  annot_markup (html, ANNOT_TABLE_END);
}

/* *SPARE_LINES is the room that is left for whole files.  */
static void
print_file (struct annot_html *html, const struct annot_counted_file *file,
            bool is_open, size_t *spare_lines)
{
  const struct annot_source_file *source
      = annot_find_source (&html->sources, file->position);
  annot_markup (html,
                "<details%m><summary><span class='share heat%z'>%s</span> "
                "<bdi>%s</bdi>%m</summary>\n",
                is_open ? " open" : "",
                (size_t)annot_heat_of (html->page.results, file->cost),
                annot_format_share (&html->page, file->cost).text,
                file->position->file ? file->position->file : "?",
                source->has_changed ? " <span class=changed>changed</span>"
                : source->lines     ? ""
                                    : " <span class=changed>not found</span>");
  if (source->has_changed)
    annot_markup (html, "<p class=notice>" ANNOT_CHANGED_NOTICE "</p>\n");

  bool is_whole = source->lines && source->n_lines <= MAX_WHOLE_LINES
                  && source->n_lines <= *spare_lines
                  && !annot_is_in_system_header (file->position);
  *spare_lines -= is_whole ? source->n_lines : 0;
  print_listing (html, (struct annot_listing){
                           source, file,
                           .context = is_whole ? ANNOT_WHOLE_FILE : CONTEXT });
  annot_markup (html, "</details>\n");
}

void
annot_html_source (struct annot_html *html)
{
  struct annot_counted_files files
      = annot_count_files (html->page.results, html->lines);
  size_t spare_lines = MAX_WHOLE_LINES_IN_ALL;
  for (size_t i = 0; i < files.count; i++)
    if (annot_any_is_wanted (files.items[i].lines))
      print_file (html, &files.items[i], i == 0, &spare_lines);
}
