/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The text report's misses by object and by struct, and its traversals.  */
#include "report/text/text.h"

#include <inttypes.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/data/patterns.h"
#include "report/columns.h"
#include "report/data.h"
#include "support/memory.h"
#include "support/short-name.h"

#define FIGURE_WIDTH 11
#define ORDER_WIDTH 13
#define STRUCT_NAME_WIDTH 28

/* The sites that are shown below an object.  */
#define MAX_USERS 5
#define MAX_BRIEF_USERS 2

/* A brief report has all the fields of the costliest struct, if it has this
   few.  Otherwise it has those with this much of their struct's cost.  */
#define FEW_FIELDS 12
#define MAIN_FIELD_SHARE 0.1

/* Print the figures of COST, or for null their titles; return their width.  */
static int
print_figures (const struct annot_page *page,
               const struct annot_data_cost *cost)
{
  const struct annot_data *data = page->results->data;
  int used = fprintf (
      page->out, "%*s", ANNOT_SHARE_WIDTH,
      cost ? annot_format_percent (annot_data_weight (data, cost),
                                   annot_data_weight (data, &data->total), 1)
                 .text
           : "share");
  struct annot_columns columns = annot_data_columns (page->results);
  for (size_t i = 0; i < columns.count; i++)
    used += fprintf (page->out, " %*s", FIGURE_WIDTH,
                     cost ? annot_format_within (
                                page, annot_data_misses (cost, columns.keys[i]),
                                FIGURE_WIDTH)
                                .text
                          : annot_column_title (columns.keys[i]));
  return used + fprintf (page->out, "  ");
}

/* Print a line with the figures of COST, as above, and TEXT.  */
static void
print_row (const struct annot_page *page, const struct annot_data_cost *cost,
           enum annot_style style, const char *text)
{
  annot_set_style (page, cost ? ANNOT_PLAIN : style);
  int used = print_figures (page, cost);
  annot_set_style (page, style);
  annot_end_line (page, used, text);
  annot_set_style (page, ANNOT_PLAIN);
}

static void
print_titles (const struct annot_page *page, const char *noun, size_t count,
              size_t top)
{
  fputc ('\n', page->out);
  print_row (page, NULL, ANNOT_BOLD,
             count > top ? annot_format_text (page->results->arena,
                                              "%s, the worst %zu of %zu", noun,
                                              top, count)
                         : noun);
}

void
annot_end_with_users_position (const struct annot_page *page, int used,
                               const struct annot_site *site, double part)
{
  struct annot_caller where = annot_users_position (page->results, site, part);
  used += annot_print_position (page, &where.position, ANNOT_PAGE_WIDTH / 3);
  annot_end_with_name (page, used + fprintf (page->out, " in "),
                       where.function);
}

static void
print_object (const struct annot_page *page,
              const struct annot_data_object *object, bool is_brief)
{
  const struct annot_data *data = page->results->data;
  print_row (page, &object->cost, ANNOT_BOLD,
             annot_format_object (object, page->results->arena));
  const char *blocks = annot_format_blocks (page, object);
  if (blocks)
    annot_end_line (page, fprintf (page->out, "%*s", ANNOT_DETAIL_INDENT, ""),
                    blocks);
  size_t most = is_brief ? MAX_BRIEF_USERS : MAX_USERS;
  for (size_t i = 0; i < object->n_users && i < most; i++)
    {
      const struct annot_data_user *user = &object->users[i];
      struct annot_figure share
          = annot_format_percent (annot_data_weight (data, &user->cost),
                                  annot_data_weight (data, &object->cost), 0);
      const char *pattern
          = annot_pattern_name (annot_pattern_of (page->results, user->row));
      int used = fprintf (page->out, "%*s%4s %s%s%s at ", ANNOT_DETAIL_INDENT,
                          "", share.text, pattern ? pattern : "",
                          pattern ? " " : "", user->row->site->kind);
      annot_end_with_users_position (page, used, user->row->site,
                                     annot_part_of_site (user));
    }
}

static void
print_struct (const struct annot_page *page, const struct annot_struct *type,
              bool is_brief)
{
  const struct annot_data *data = page->results->data;
  char *name = annot_short_name (type->name, STRUCT_NAME_WIDTH);
  print_row (page, &type->cost, ANNOT_BOLD,
             annot_format_text (page->results->arena,
                                "%s: %" PRIu64 " of %" PRIu64 " bytes hot",
                                name, type->hot_bytes, type->bytes));
  free (name);

  double least = MAIN_FIELD_SHARE * annot_data_weight (data, &type->cost);
  bool shows_all
      = !is_brief || (type == data->structs && type->n_fields <= FEW_FIELDS);
  for (const struct annot_field *field = type->fields;
       field < type->fields + type->n_fields; field++)
    if (shows_all || annot_data_weight (data, &field->cost) >= least)
      print_row (page, &field->cost, field->is_hot ? ANNOT_PLAIN : ANNOT_FAINT,
                 annot_format_text (page->results->arena,
                                    "  .%s: %" PRIu64 " byte%s at %" PRIu64
                                    ", cache line %" PRIu64 ", %s",
                                    field->name, field->bytes,
                                    field->bytes == 1 ? "" : "s", field->offset,
                                    field->offset / data->line_bytes,
                                    field->is_hot ? "hot" : "cold"));
  if (type->whole_cost.d1_misses
      && (!is_brief || annot_data_weight (data, &type->whole_cost) >= least))
    print_row (page, &type->whole_cost, ANNOT_PLAIN, "  as a whole");
}

void
annot_print_data (const struct annot_page *page, size_t top, bool is_brief)
{
  const struct annot_data *data = page->results->data;
  if (data->n_objects == 0)
    {
      fputs (annot_is_measured (page->results, ANNOT_KEY_D1_MISSES)
                 ? "\nNo site has any data misses.\n"
                 : "\nData misses were not measured; a probed program counts "
                   "them.\n",
             page->out);
      return;
    }
  if (!data->is_tracked)
    fputs (ANNOT_UNTRACKED_NOTICE "\n", page->out);

  print_titles (page, "object", data->n_objects, top);
  for (size_t i = 0; i < data->n_objects && i < top; i++)
    print_object (page, &data->objects[i], is_brief);
  print_row (page, &data->total, ANNOT_PLAIN, "in all");
  if (data->n_structs == 0)
    return;

  size_t shown = 1;
  while (shown < data->n_structs && shown < top
         && (!is_brief
             || annot_heat_of (
                 annot_data_weight (data, &data->structs[shown].cost),
                 annot_data_weight (data, &data->total))))
    shown++;
  print_titles (page, "struct", data->n_structs, shown);
  for (size_t i = 0; i < shown; i++)
    print_struct (page, &data->structs[i], is_brief);
  print_row (page, &data->outside_structs, ANNOT_PLAIN, "in no struct");
}

void
annot_print_traversals (const struct annot_page *page, size_t top)
{
  const struct annot_ranking *sites = &page->results->traversals;
  if (sites->count == 0)
    return;
  annot_set_style (page, ANNOT_BOLD);
  fprintf (page->out, "\n%*s %*s  %-*s  site", FIGURE_WIDTH, "traversals",
           FIGURE_WIDTH, "nodes", ORDER_WIDTH, "order");
  if (sites->count > top)
    fprintf (page->out, ", the first %zu of %zu", top, sites->count);
  annot_set_style (page, ANNOT_PLAIN);
  fputc ('\n', page->out);
  for (size_t i = 0; i < sites->count && i < top; i++)
    {
      struct annot_traversals found = annot_traversals_of (sites->rows[i]);
      int used = fprintf (
          page->out, "%*s %*s  %-*s  ", FIGURE_WIDTH,
          annot_format_within (page, found.all_traversals, FIGURE_WIDTH).text,
          FIGURE_WIDTH,
          annot_format_within (page, found.all_nodes, FIGURE_WIDTH).text,
          ORDER_WIDTH, found.order);
      annot_end_with_users_position (page, used, sites->rows[i]->site, 1);
    }
}
