/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/common/selection.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/pattern.h"
#include "machine/options.h"
#include "tool/common/files.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/scratch.h"

const struct command_option *
selection_options (struct annot_thread_filter *selection,
                   const struct command_option *more)
{
  const struct command_option rows[]
      = { { "program", .patterns = &selection->programs },
          { "thread", .patterns = &selection->threads },
          { .more = more } };
  return memcpy (
      ANNOT_NEW (&lasting, struct command_option, sizeof rows / sizeof *rows),
      rows, sizeof rows);
}

/* Say that none of NAMES, which are used up, is a KIND that fits PATTERNS.  */
static char *
list_names (const char *kind, const char *patterns, struct strings *names)
{
  sort_strings (names);
  char *text;
  size_t bytes;
  FILE *stream = open_memstream (&text, &bytes);
  if (!stream)
    fatal_system (NULL, "make a message");
  fprintf (stream, "no %s matches '%s'; the names are ", kind, patterns);
  for (size_t i = 0; i < names->count; i++)
    if (i == 0 || strcmp (names->items[i], names->items[i - 1]) != 0)
      fprintf (stream, "%s'%s'", i ? ", " : "", names->items[i]);
  fclose (stream);
  char *message = lasting_text ("%s", text);
  free (text);
  return message;
}

char *
explain_mismatch (const struct annot_thread_filter *selection,
                  const struct strings *labels)
{
  for (size_t i = 0; i < labels->count; i++)
    if (annot_selects_label (selection, labels->items[i]))
      return NULL;

  struct strings programs = { 0 }, threads = { 0 };
  for (size_t i = 0; i < labels->count; i++)
    {
      char program[ANNOT_PROGRAM_NAME_BYTES];
      const char *thread = annot_split_label (labels->items[i], program);
      add_string (&programs, program);
      if (annot_chooses_name (selection->programs, program))
        add_string (&threads, thread);
    }
  char *message = threads.count
                      ? list_names ("thread", selection->threads, &threads)
                      : list_names ("program", selection->programs, &programs);
  free_strings (&programs);
  free_strings (&threads);
  return message;
}

/* An option cannot hold a separator, so any byte may stand in its place.  */
static void
export_patterns (const char *name, const char *patterns)
{
  if (!patterns)
    return;
  char *value = lasting_text ("%s", patterns);
  for (char *each = value; (each = strpbrk (each, ANNOT_OPTION_SEPARATORS));)
    *each = '?';
  setenv (
      "ANNOT_OPTIONS",
      lasting_text ("%s,%s=%s", getenv ("ANNOT_OPTIONS") ?: "", name, value),
      1);
}

static struct annot_thread_filter
exported_selection (void)
{
  static struct annot_options options;
  struct annot_error error;
  if (!annot_options_parse (&options, getenv ("ANNOT_OPTIONS"), &error))
    fatal_error ("ANNOT_OPTIONS", &error);
  return (struct annot_thread_filter){ options.programs, options.threads };
}

char *
export_selection (const struct annot_thread_filter *selection)
{
  export_patterns ("program", selection->programs);
  export_patterns ("thread", selection->threads);
  struct annot_thread_filter whole = exported_selection ();
  if (!is_selective (&whole))
    return NULL;

  /* A server may give up root before it starts its threads.  */
  char *path = lasting_text ("%s/.labels", shared_scratch_folder ());
  int file = open_file (path, O_WRONLY | O_CREAT | O_EXCL);
  fchmod (file, S_IRUSR | S_IWUSR | S_IWGRP | S_IWOTH);
  close (file);
  return path;
}

char *
explain_empty_run (const char *labels)
{
  if (!labels)
    return NULL;
  struct mapping file = map_file (labels);
  struct strings all = { 0 };
  const char *end = file.bytes + file.size;
  for (const char *label = file.bytes, *null;
       (null = memchr (label, '\0', end - label)); label = null + 1)
    add_string (&all, label);
  unmap_file (file);

  struct annot_thread_filter selection = exported_selection ();
  char *message = all.count ? explain_mismatch (&selection, &all) : NULL;
  free_strings (&all);
  return message;
}
