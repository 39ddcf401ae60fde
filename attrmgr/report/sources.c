/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "report/sources.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "matching/source-digest.h"

/* A larger file is taken to be no source.  */
#define MAX_SOURCE_BYTES (256 << 20)

/* As for GCC, a line ends in a line feed, a carriage return or both.  */
static void
split_lines (struct annot_source_file *file, char *text, const char *end,
             struct annot_arena *arena)
{
  size_t room = 1;
  for (char *p = text; p < end; p++)
    {
      room += *p == '\n' || *p == '\r';
      if (!*p)
        *p = ' ';
    }
  file->lines = ANNOT_NEW (arena, const char *, room);

  text += annot_bom_bytes (text);
  while (text < end)
    {
      char *line = text, *last = text + strcspn (text, "\r\n");
      text = last + 1 + (last[0] == '\r' && last[1] == '\n');
      while (last > line && (last[-1] == ' ' || last[-1] == '\t'))
        last--;
      *last = '\0';
      file->lines[file->n_lines++] = line;
    }
  while (file->n_lines && !*file->lines[file->n_lines - 1])
    file->n_lines--;
}

/* The path comes from the profile, and could name a pipe or a device.  */
static void
read_lines (struct annot_source_file *file, const char *path,
            struct annot_arena *arena)
{
  struct stat status;
  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode)
      || status.st_size > MAX_SOURCE_BYTES)
    return;
  FILE *in = fopen (path, "r");
  if (!in)
    return;
  char *text = ANNOT_NEW (arena, char, (size_t)status.st_size + 1);
  char *end = text + fread (text, 1, (size_t)status.st_size, in);
  *end = '\0';
  fclose (in);
  split_lines (file, text, end, arena);
}

/* The digest that the file of POSITION had, or null if that is not known.  */
static const char *
profiled_digest (const struct annot_profile *profile,
                 const struct annot_position *position)
{
  const struct annot_attr like = { .level = ANNOT_LEVEL_FN,
                                   .key = ANNOT_KEY_DIGEST,
                                   .suffix = annot_path_of (position) };
  const struct annot_attr *attr
      = profile->header ? annot_attrs_find_like (&profile->header->attrs, &like)
                        : NULL;
  return attr ? attr->value.text : NULL;
}

static bool
has_digest (const char *path, const char *digest)
{
  char text[ANNOT_NUMBER_BYTES];
  annot_format_digest (text, annot_source_digest (path));
  return strcmp (text, digest) == 0;
}

static const struct annot_source_file *
add_file (struct annot_sources *sources, const struct annot_position *position,
          const char *path, bool has_changed)
{
  struct annot_arena *arena = sources->profile->arena;
  struct annot_source_file *file
      = ANNOT_NEW (arena, struct annot_source_file, 1);
  *file = (struct annot_source_file){ .profiled_path = annot_path_of (position),
                                      .next = sources->files };
  sources->files = file;
  read_lines (file, path, arena);
  file->has_changed = has_changed && file->lines;
  return file;
}

const struct annot_source_file *
annot_read_source (struct annot_sources *sources,
                   const struct annot_position *position, const char *path)
{
  const char *digest = profiled_digest (sources->profile, position);
  return add_file (sources, position, path,
                   digest && !has_digest (path, digest));
}

const struct annot_source_file *
annot_find_source (struct annot_sources *sources,
                   const struct annot_position *position)
{
  const char *path = annot_path_of (position);
  for (struct annot_source_file *file = sources->files; file; file = file->next)
    if (strcmp (file->profiled_path, path) == 0)
      return file;

  /* Take the longest end of PATH that names the file as it was.  */
  const char *digest = profiled_digest (sources->profile, position);
  for (const char *end = path; digest && *end;)
    {
      if (has_digest (end, digest))
        return add_file (sources, position, end, false);
      end += strcspn (end, "/");
      end += *end == '/';
    }
  bool is_gone = position->file && access (path, R_OK) != 0;
  return annot_read_source (sources, position, is_gone ? position->file : path);
}

const char *
annot_source_line (const struct annot_source_file *file, uint64_t line)
{
  return line >= 1 && line <= file->n_lines ? file->lines[line - 1] : NULL;
}

const char *
annot_at_column (const char *text, uint64_t column)
{
  return column > strspn (text, " \t") && column <= strlen (text)
             ? text + column - 1
             : NULL;
}
