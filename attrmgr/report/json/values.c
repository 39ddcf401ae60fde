/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/json/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

#include "support/clean.h"

json_t *
annot_json_start (void)
{
  /* Otherwise a lack of memory would silently leave members out.  */
  json_set_alloc_funcs (xmalloc, free);
  return json_object ();
}

struct margin
{
  FILE *out;
  const char *spaces;
};

/* Jansson hands over each newline by itself.  */
static int
write_piece (const char *piece, size_t length, void *data)
{
  const struct margin *margin = data;
  if (length == 1)
    putc_unlocked (*piece, margin->out);
  else
    fwrite_unlocked (piece, 1, length, margin->out);
  if (length == 1 && *piece == '\n')
    fputs_unlocked (margin->spaces, margin->out);
  return 0;
}

static void
write_value (const json_t *value, struct margin margin)
{
  json_dump_callback (value, write_piece, &margin,
                      JSON_INDENT (2) | JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
}

void
annot_json_finish (FILE *out, json_t *report,
                   const struct annot_json_list *list)
{
  const char *key, *before = "{";
  json_t *value;
  json_object_foreach (report, key, value)
  {
    fprintf (out, "%s\n  \"%s\": ", before, key);
    before = ",";
    if (!list || !list->count || strcmp (key, list->key) != 0)
      {
        write_value (value, (struct margin){ out, "  " });
        continue;
      }
    for (size_t i = 0; i < list->count; i++)
      {
        json_t *item = list->make (list, i);
        fputs (i ? ",\n    " : "[\n    ", out);
        write_value (item, (struct margin){ out, "    " });
        json_decref (item);
      }
    fputs ("\n  ]", out);
  }
  fputs ("\n}\n", out);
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
