/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/json/json.h"

#include <math.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "support/clean.h"

json_t *
annot_json_start (void)
{
  /* Otherwise a lack of memory would silently leave members out.  */
  json_set_alloc_funcs (xmalloc, free);
  return json_object ();
}

void
annot_json_finish (FILE *out, json_t *report)
{
  json_dumpf (report, out, JSON_INDENT (2) | JSON_ENSURE_ASCII);
  fputc ('\n', out);
  json_decref (report);
}

/* Jansson refuses invalid UTF-8, which names and paths may hold.  */
json_t *
annot_json_string (const char *text)
{
  if (!text)
    return json_null ();
  json_t *string = json_string (text);
  if (!string)
    {
      char *valid = annot_valid_utf8 (text);
      string = json_string (valid);
      free (valid);
    }
  return string;
}

/* Jansson's integers are signed, so the very largest counts become reals.  */
json_t *
annot_json_number (long double number)
{
  if (number == floorl (number) && number >= INT64_MIN && number <= INT64_MAX)
    return json_integer ((json_int_t)number);
  return json_real ((double)number);
}

void
annot_json_set (json_t *object, const char *name, json_t *value)
{
  json_object_set_new_nocheck (object, name, value);
}

void
annot_json_set_count (json_t *object, const char *name,
                      const struct annot_results *results, long double count)
{
  annot_json_set (object, name,
                  annot_json_number (annot_shown_count (results, count)));
}

void
annot_json_set_position (json_t *object, const struct annot_position *position)
{
  annot_json_set (object, "file", annot_json_string (position->file));
  annot_json_set (object, "line", annot_json_number (position->line));
}

json_t *
annot_json_statement (const struct annot_site *site)
{
  json_t *object = json_object ();
  annot_json_set (object, "function", annot_json_string (site->copy->function));
  annot_json_set (object, "op", json_integer (site->op));
  annot_json_set (object, "kind", json_string (site->kind));
  annot_json_set_position (object, &site->position);
  annot_json_set (object, "column", annot_json_number (site->position.column));
  return object;
}
