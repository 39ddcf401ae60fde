/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/sources.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* A larger file is taken to be no source.  */
#define MAX_SOURCE_BYTES (256 << 20)

struct annot_source_file
{
  struct annot_source_file *next;
  const char *path;
  const char **lines;
  size_t n_lines;
};

static void
split_lines (struct annot_source_file *file, char *text,
             struct annot_arena *arena)
{
  size_t room = 1;
  for (const char *p = text; (p = strchr (p, '\n')); p++)
    room++;
  file->lines = ANNOT_NEW (arena, const char *, room);
  while (text)
    {
      char *line = strsep (&text, "\n");
      line[strcspn (line, "\r")] = '\0';
      file->lines[file->n_lines++] = line;
    }
}

/* The path comes from the profile, and could name a pipe or a device.  */
static void
read_lines (struct annot_source_file *file, struct annot_arena *arena)
{
  struct stat status;
  if (stat (file->path, &status) != 0 || !S_ISREG (status.st_mode)
      || status.st_size > MAX_SOURCE_BYTES)
    return;
  FILE *in = fopen (file->path, "r");
  if (!in)
    return;
  size_t bytes = (size_t)status.st_size;
  char *text = ANNOT_NEW (arena, char, bytes + 1);
  text[fread (text, 1, bytes, in)] = '\0';
  fclose (in);
  split_lines (file, text, arena);
}

static const char *
line_of (struct annot_sources *sources, const char *path, uint64_t line)
{
  if (!path || line == 0)
    return NULL;
  struct annot_source_file *file = sources->files;
  while (file && strcmp (file->path, path) != 0)
    file = file->next;
  if (!file)
    {
      file = ANNOT_NEW (sources->arena, struct annot_source_file, 1);
      *file
          = (struct annot_source_file){ .next = sources->files, .path = path };
      sources->files = file;
      read_lines (file, sources->arena);
    }
  return line <= file->n_lines ? file->lines[line - 1] : NULL;
}

const char *
annot_source_line (struct annot_sources *sources,
                   const struct annot_position *position)
{
  const char *text = line_of (sources, position->source, position->line);
  return text ? text : line_of (sources, position->file, position->line);
}
