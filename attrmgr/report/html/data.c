/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The HTML report's misses by object and by struct, and its traversals.  */
#include "report/html/html.h"

#include "analysis/data/patterns.h"
#include "report/data.h"

#define MAX_USERS 3

/* Each has a table, so there are fewer of them than rows in one.  */
#define MAX_STRUCTS 15

static void
print_titles (const struct annot_html *html, bool is_ranked)
{
  annot_markup (html,
                ANNOT_TABLE_HEAD
                "<th%m title='share of the cost of data misses'>share",
                is_ranked ? " aria-sort=descending" : "");
  struct annot_columns columns = annot_data_columns (html->page.results);
  for (size_t i = 0; i < columns.count; i++)
    annot_markup (html, "<th>%s", annot_column_title (columns.keys[i]));
}

static void
print_figures (const struct annot_html *html,
               const struct annot_data_cost *cost)
{
  const struct annot_results *results = html->page.results;
  const struct annot_data *data = results->data;
  annot_html_share (html, annot_data_weight (data, cost),
                    annot_data_weight (data, &data->total));
  struct annot_columns columns = annot_data_columns (results);
  for (size_t i = 0; i < columns.count; i++)
    annot_html_count (html, annot_data_misses (cost, columns.keys[i]));
}

static void
print_position (struct annot_html *html, const struct annot_site *site,
                double part)
{
  struct annot_caller where
      = annot_users_position (html->page.results, site, part);
  annot_html_where (html, &where.position, where.function);
}

static void
print_object (struct annot_html *html, const struct annot_data_object *object)
{
  const struct annot_results *results = html->page.results;
  annot_markup (html, "<tr>");
  print_figures (html, &object->cost);
  annot_markup (html, "<td class=words><b><bdi class=name>%s</bdi></b>",
                annot_format_object (object, results->arena));
  const char *blocks = annot_format_blocks (&html->page, object);
  if (blocks)
    annot_markup (html, "<div>%s</div>", blocks);
  for (size_t i = 0; i < object->n_users && i < MAX_USERS; i++)
    {
      const struct annot_data_user *user = &object->users[i];
      const char *pattern
          = annot_pattern_name (annot_pattern_of (results, user->row));
      annot_markup (html, "<div>%s %s %s at ",
                    annot_format_percent (
                        annot_data_weight (results->data, &user->cost),
                        annot_data_weight (results->data, &object->cost), 0)
                        .text,
                    pattern ? pattern : "", user->row->site->kind);
      print_position (html, user->row->site, annot_part_of_site (user));
      annot_markup (html, "</div>");
    }
  annot_markup (html, "\n");
}

/* The struct as a bar, in which the hot fields stand out.  */
static void
print_layout (const struct annot_html *html, const struct annot_struct *type)
{
  annot_markup (html,
                "<figure class=layout><svg viewBox='0 0 %z 1' aria-hidden=true "
                "preserveAspectRatio=none>",
                (size_t)type->bytes);
  for (const struct annot_field *field = type->fields;
       field < type->fields + type->n_fields; field++)
    annot_markup (html,
                  "<rect class=%m x='%z' width='%z' height='1'>"
                  "<title>%s</title></rect>",
                  field->is_hot ? "hot" : "cold", (size_t)field->offset,
                  (size_t)field->bytes, field->name);
  annot_markup (
      html,
      "</svg><ul class=key><li>%z bytes, from left to right:"
      "<li><i class=hot></i>hot fields<li><i class=cold></i>cold fields"
      "<li><i class=padding></i>padding or unnamed</ul></figure>\n",
      (size_t)type->bytes);
}

static void
print_field (const struct annot_html *html, const struct annot_field *field)
{
  annot_markup (html, "<tr>");
  print_figures (html, &field->cost);
  annot_html_count (html, field->accesses);
  const uint64_t numbers[]
      = { field->offset, field->bytes,
          field->offset / html->page.results->data->line_bytes };
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    annot_html_number (html, numbers[i], annot_format_number (numbers[i]));
  annot_markup (html, "<td class=words><bdi class=name>%s</bdi>%m\n",
                field->name, field->is_hot ? " hot" : "");
}

static void
print_struct (const struct annot_html *html, const struct annot_struct *type,
              bool is_open)
{
  const struct annot_data *data = html->page.results->data;
  long double weight = annot_data_weight (data, &type->cost);
  long double whole = annot_data_weight (data, &data->total);
  annot_markup (html,
                "<details%m><summary><span class='share heat%z'>%s</span> ",
                is_open ? " open" : "", (size_t)annot_heat_of (weight, whole),
                annot_format_percent (weight, whole, 1).text);
  annot_html_name (html, type->name);
  annot_markup (html, ": %z of %z bytes hot</summary>\n",
                (size_t)type->hot_bytes, (size_t)type->bytes);
  print_layout (html, type);

  print_titles (html, false);
  annot_markup (html, "<th>accesses<th aria-sort=ascending>offset<th>bytes"
                      "<th>cache line<th class=words>field" ANNOT_TABLE_BODY);
  for (size_t i = 0; i < type->n_fields; i++)
    print_field (html, &type->fields[i]);
  annot_markup (html, ANNOT_TABLE_END "</details>\n");
}

void
annot_html_data (struct annot_html *html)
{
  const struct annot_data *data = html->page.results->data;
  if (!data->is_tracked)
    annot_markup (html, "<p>%s</p>\n", ANNOT_UNTRACKED_NOTICE);
  annot_html_excerpt (html, html->top, data->n_objects, "objects");
  print_titles (html, true);
  annot_markup (html, "<th class=words>object" ANNOT_TABLE_BODY);
  for (size_t i = 0; i < data->n_objects && i < html->top; i++)
    print_object (html, &data->objects[i]);
  annot_markup (html, ANNOT_TABLE_END);

  if (data->n_structs)
    annot_markup (html, "<h3>The same misses by struct</h3>\n");
  size_t most = html->top == SIZE_MAX ? SIZE_MAX : MAX_STRUCTS;
  annot_html_excerpt (html, most, data->n_structs, "structs");
  for (size_t i = 0; i < data->n_structs && i < most; i++)
    print_struct (html, &data->structs[i], i == 0);
}

void
annot_html_traversals (struct annot_html *html)
{
  const struct annot_ranking *sites = &html->page.results->traversals;
  annot_html_excerpt (html, html->top, sites->count, "sites");
  annot_markup (html, ANNOT_TABLE_HEAD
                "<th>traversals<th aria-sort=descending>nodes"
                "<th class=words>order and site" ANNOT_TABLE_BODY);
  for (size_t i = 0; i < sites->count && i < html->top; i++)
    {
      struct annot_traversals found = annot_traversals_of (sites->rows[i]);
      annot_markup (html, "<tr>");
      annot_html_count (html, found.all_traversals);
      annot_html_count (html, found.all_nodes);
      annot_markup (html, "<td class=words><b class=name>%s</b> from ",
                    found.order);
      print_position (html, sites->rows[i]->site, 1);
      annot_markup (html, "\n");
    }
  annot_markup (html, ANNOT_TABLE_END);
}
