/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/folded/folded.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/callers/flame.h"
#include "support/clean.h"

/* The names from the root to some flame, each with a semicolon after it.  */
struct path
{
  char *text;
  size_t length, capacity;
};

/* The format has no quoting, so a semicolon in a name becomes a colon.  */
static void
push (struct path *path, const char *function)
{
  char *name = annot_clean_copy (function);
  if (path->length + strlen (name) + 1 > path->capacity)
    path->text = xrealloc (
        path->text, path->capacity = 2 * (path->length + strlen (name) + 1));
  for (const char *byte = name; *byte; byte++)
    path->text[path->length++] = *byte == ';' ? ':' : *byte;
  path->text[path->length++] = ';';
  free (name);
}

static void
pop (struct path *path)
{
  do
    path->length--;
  while (path->length && path->text[path->length - 1] != ';');
}

/* An average is rounded by its running sum, so that the lines add up.  */
void
annot_report_folded (FILE *out, const struct annot_results *results,
                     const struct annot_view *view __attribute__ ((unused)))
{
  struct path path = { .text = xmalloc (1), .capacity = 1 };
  uint64_t sum = 0, written = 0;
  const struct annot_flame *last = annot_flame_of (results);
  for (const struct annot_flame *flame = last;
       (flame = annot_next_flame (flame, false)); last = flame)
    {
      for (; last != flame->parent; last = last->parent)
        pop (&path);
      push (&path, flame->function);

      sum += flame->own_cost;
      uint64_t count
          = (uint64_t)roundl (annot_shown_count (results, sum)) - written;
      written += count;
      if (!count)
        continue;
      fwrite (path.text, 1, path.length - 1, out);
      fprintf (out, " %" PRIu64 "\n", count);
    }
  free (path.text);
}
