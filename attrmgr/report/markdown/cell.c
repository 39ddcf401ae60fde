/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/markdown/markdown.h"

#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "support/clean.h"

/* TEXT on one line that fits a cell, to be freed.  */
static char *
fit (const char *text)
{
  char *line;
  size_t bytes;
  FILE *draft = open_memstream (&line, &bytes);
  if (!draft)
    xmalloc_failed (BUFSIZ);
  annot_print_clean (draft, text, ANNOT_CELL_WIDTH);
  fclose (draft);
  return line;
}

static size_t
most_backticks_in_a_row (const char *text)
{
  size_t most = 0;
  for (size_t run = 0; *text; text++)
    {
      run = *text == '`' ? run + 1 : 0;
      most = run > most ? run : most;
    }
  return most;
}

static void
print_fence (FILE *out, size_t length)
{
  while (length--)
    fputc ('`', out);
}

/* A bar ends a cell even inside a span, unless it is escaped.  Parsers disagree
   on whether a backslash before the escape undoes it, so a blank parts them. */
static void
print_escaped (FILE *out, const char *text)
{
  for (const char *p = text; *p; p++)
    {
      if (*p == '|')
        fputs (p > text && p[-1] == '\\' ? " \\" : "\\", out);
      fputc (*p, out);
    }
}

static void
print_span (FILE *out, const char *text)
{
  size_t backticks = most_backticks_in_a_row (text);
  const char *padding = backticks ? " " : "";
  print_fence (out, backticks + 1);
  fputs (padding, out);
  print_escaped (out, text);
  fputs (padding, out);
  print_fence (out, backticks + 1);
}

void
annot_markdown_cell (FILE *out, const char *text)
{
  char *line = fit (text ?: "");
  fputc (' ', out);
  if (*line)
    print_span (out, line);
  fputs (" |", out);
  free (line);
}
