/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pieces that the sections of the HTML report are made of.  */
#include "report/html/html.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

#include "support/clean.h"
#include "support/short-name.h"

#define NAME_WIDTH 60
#define POSITION_WIDTH 32

/* A name in a tooltip.  */
#define LONG_NAME_WIDTH 500

static void
print_text (FILE *out, const char *text)
{
  char *clean = annot_clean_copy (text);
  for (const char *p = clean; *p;)
    {
      p += fwrite (p, 1, strcspn (p, "<>&\"'"), out);
      if (ferror (out) || !*p)
        break;
      fputs (*p == '<'   ? "&lt;"
             : *p == '>' ? "&gt;"
             : *p == '&' ? "&amp;"
             : *p == '"' ? "&quot;"
                         : "&#39;",
             out);
      p++;
    }
  free (clean);
}

void
annot_markup (const struct annot_html *html, const char *format, ...)
{
  FILE *out = html->page.out;
  va_list arguments;
  va_start (arguments, format);
  for (const char *percent; (percent = strchr (format, '%'));
       format = percent + 2)
    {
      fwrite (format, 1, (size_t)(percent - format), out);
      assert (percent[1] && strchr ("smzg%", percent[1]));
      if (percent[1] == 's')
        print_text (out, va_arg (arguments, const char *));
      else if (percent[1] == 'm')
        fputs (va_arg (arguments, const char *), out);
      else if (percent[1] == 'z')
        fprintf (out, "%zu", va_arg (arguments, size_t));
      else if (percent[1] == 'g')
        fprintf (out, "%.5g", va_arg (arguments, double));
      else
        fputc ('%', out);
    }
  fputs (format, out);
  va_end (arguments);
}

void
annot_html_excerpt (const struct annot_html *html, size_t shown, size_t all,
                    const char *things)
{
  if (shown < all)
    annot_markup (html,
                  "<p data-all=%z>The top %z of %s %m. For all of them, make "
                  "the page with <code>--top=0</code>.</p>\n",
                  all, shown, annot_format_number (all).text, things);
}

void
annot_html_number (const struct annot_html *html, long double value,
                   struct annot_figure figure)
{
  fprintf (html->page.out, "<td data-value=%.15Lg>", value);
  annot_markup (html, "%s", figure.text);
}

void
annot_html_count (const struct annot_html *html, long double count)
{
  annot_html_number (html, count, annot_format_shown (&html->page, count));
}

void
annot_html_share (const struct annot_html *html, long double part,
                  long double whole)
{
  fprintf (html->page.out, "<td class=heat%d data-value=%.15Lg>",
           annot_heat_of (part, whole), part);
  annot_markup (html, "%s", annot_format_percent (part, whole, 1).text);
}

void
annot_html_figures (const struct annot_html *html,
                    const struct annot_columns *columns,
                    const struct annot_row *row)
{
  const struct annot_results *results = html->page.results;
  if (!results->measured)
    return;
  if (row)
    annot_html_share (html, row->cost, results->totals.cost);
  else
    annot_markup (html, "<th aria-sort=descending title='share of the %s'>%s",
                  annot_cost_name (results), annot_cost_title (results));

  for (size_t i = 0; i < columns->count; i++)
    if (row)
      annot_html_count (html, annot_figure_of (row, columns->keys[i]));
    else
      annot_markup (html, "<th>%s", annot_column_title (columns->keys[i]));
}

/* End the tag that is open, and print TEXT.  If that is short for LONGER, give
   it a tooltip.  Free both.  */
static void
print_shortened (const struct annot_html *html, char *text, char *longer)
{
  if (strcmp (text, longer) != 0)
    annot_markup (html, " title='%s'", longer);
  annot_markup (html, ">%s", text);
  free (longer);
  free (text);
}

struct annot_html_names
annot_html_shorten (const char *function)
{
  return (
      struct annot_html_names){ annot_short_name (function, NAME_WIDTH),
                                annot_short_name (function, LONG_NAME_WIDTH) };
}

void
annot_html_name (const struct annot_html *html, const char *function)
{
  struct annot_html_names names = annot_html_shorten (function);
  annot_markup (html, "<bdi class=name");
  print_shortened (html, names.shown, names.longer);
  annot_markup (html, "</bdi>");
}

/* The line of the page's source at POSITION, or null.  */
static struct annot_counted_line *
target_at (struct annot_html *html, const struct annot_position *position)
{
  struct annot_counted_line *line = annot_line_at (html->lines, position);
  return line && annot_find_source (&html->sources, position)->lines ? line
                                                                     : NULL;
}

void
annot_html_link (struct annot_html *html, const struct annot_position *position)
{
  struct annot_counted_line *line = target_at (html, position);
  if (!line)
    return;
  line->is_wanted = true;
  annot_markup (html, " href=#L%z", (size_t)(line - html->lines.items));
}

void
annot_html_position (struct annot_html *html,
                     const struct annot_position *position)
{
  bool is_link = target_at (html, position);
  annot_markup (html, is_link ? "<a" : "<bdi");
  annot_html_link (html, position);
  print_shortened (html, annot_format_short_position (position, POSITION_WIDTH),
                   annot_format_position (position));
  annot_markup (html, is_link ? "</a>" : "</bdi>");
}

void
annot_html_where (struct annot_html *html,
                  const struct annot_position *position, const char *function)
{
  annot_html_position (html, position);
  annot_markup (html, " in ");
  annot_html_name (html, function);
}
