/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate run.  The program adds its counts to an empty temporary file,
   which takes the place of the earlier profile only if it gets any.
   Processes that outlive the program add to the profile itself.  */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "base/lock.h"
#include "format/lines.h"
#include "machine/options.h"
#include "storage/file-name.h"
#include "storage/fragment.h"
#include "tool/commands/commands.h"
#include "tool/common/files.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/process.h"
#include "tool/common/repeatable.h"
#include "tool/common/scratch.h"
#include "tool/common/selection.h"

/* Where the profile goes.  */
struct destination
{
  char name[PATH_MAX];
  bool per_process; /* The name has %p, so the runtime must expand it.  */
  struct annot_replacement replacement; /* Unless PER_PROCESS.  */
};

/* The options of FIRST and then those of SECOND.  Either may be null.  */
static const char *
join_options (const char *first, const char *second)
{
  return first && second ? lasting_text ("%s,%s", first, second) : first ?: second;
}

/* Extend *LIST by the options on the current line of LINES.  */
static bool
append_parameters (const char **list, const struct annot_lines *lines,
                   struct annot_error *error)
{
  char *comment = NULL;
  for (size_t i = 0; i < lines->n_tokens && !comment; i++)
    {
      char *word = lines->tokens[i].text;
      if ((comment = strchr (word, '#')))
        *comment = '\0';
      if (!annot_options_check (word, error))
        return false;
      *list = join_options (*list, lasting_text ("%s", word));
    }
  return true;
}

static const char *
append_parameter_file (const char *list, const char *path)
{
  int fd = open_file (path, O_RDONLY);
  struct annot_lines lines;
  struct annot_error error;
  annot_lines_open (&lines, fd, &lasting);
  do
    if (!annot_lines_next (&lines, &error)
        || !append_parameters (&list, &lines, &error))
      {
        error.line = error.system ? 0 : lines.number;
        fatal_error (path, &error);
      }
  while (lines.n_tokens);
  close (fd);
  return list;
}

/* Append MORE to ANNOT_OPTIONS.  The last mention of an option wins.  */
static void
export_options (const char *more)
{
  const char *list = join_options (getenv ("ANNOT_OPTIONS"), more);

  struct annot_options options;
  struct annot_error error;
  if (!annot_options_parse (&options, list, &error))
    fatal_error (NULL, &error);
  setenv ("ANNOT_OPTIONS", list ? list : "", 1);
}

static bool
mentions_process (const char *pattern)
{
  for (const char *p = pattern; (p = strchr (p, '%')) && p[1]; p += 2)
    if (p[1] == 'p')
      return true;
  return false;
}

/* Set ANNOT_FILE.  It is absolute because a script may change directory before
   it starts the probed program.  */
static void
open_destination (struct destination *destination, const char *pattern)
{
  if (is_standard (pattern))
    usage_error ("standard output is the program's; name a file");
  struct annot_error error;
  if (!annot_expand_file_name (pattern, destination->name,
                               sizeof destination->name, &error))
    fatal_error (pattern, &error);
  const char *directory = getpwd ();
  if (!directory)
    fatal_system (NULL, "find the current directory");

  destination->per_process = mentions_process (pattern);
  if (!destination->per_process)
    {
      struct annot_replacement *file = &destination->replacement;
      if (!annot_replace_begin (file, destination->name, ANNOT_STAND_IN,
                                &lasting, &error))
        fatal_error (destination->name, &error);
      pattern = quote_percents (file->temporary ? file->temporary
                                                : file->target.path);
    }

  if (*pattern != '/')
    pattern = lasting_text ("%s/%s", quote_percents (directory), pattern);
  setenv ("ANNOT_FILE", pattern, 1);
}

/* Return false if the program is known to have written nothing.  */
static bool
close_destination (struct destination *destination)
{
  struct annot_replacement *file = &destination->replacement;
  if (destination->per_process)
    return true;
  if (!file->temporary)
    {
      annot_replace_cancel (file);
      return true;
    }

  /* Any that are left will be fragments of the target once we have gone.  */
  try_to_gather_fragments (file->temporary, &lasting);
  struct annot_lock lock;
  struct stat status;
  struct annot_error error;
  bool is_locked
      = annot_lock_file (&lock, file->temporary, 0, &lasting, &error);
  bool written = stat (file->temporary, &status) == 0 && status.st_size;

  /* The earlier profile's fragments go with it.  */
  const struct annot_fragment *earlier
      = annot_claim_fragments (file->target.path, &lasting);
  if (!written)
    annot_replace_cancel (file);
  else if (annot_replace_commit (file, &error))
    annot_remove_fragments (earlier);
  else
    fatal_error (destination->name, &error);
  if (is_locked)
    annot_unlock_file (&lock);
  return written;
}

/* Return the wait status of the command ARGV.  LABELS is what export_selection
   gave.  */
static int
profile_command (char *const *argv, const char *pattern, const char *labels)
{
  char *path = require_program (argv[0]);
  struct destination destination;
  open_destination (&destination, pattern);
  if (labels)
    setenv (ANNOT_LABELS_VARIABLE, labels, 1);
  fix_address_layout ();

  int status = 0;
  bool started
      = run_program (path, argv, padded_environment (path, argv), &status);
  int cause = errno;
  const char *mismatch = explain_empty_run (labels);
  if (mismatch && !destination.per_process)
    annot_replace_cancel (&destination.replacement);
  if (mismatch)
    fatal (NULL, "%s", mismatch);
  bool written = close_destination (&destination);
  if (!started)
    fatal (path, "cannot run: %s", strerror (cause));
  if (!written)
    warn_about (argv[0], "no profile was written, so '%s' is untouched; %s",
                destination.name,
                WIFSIGNALED (status)
                    ? "the program was killed"
                    : "was the program built with 'gen_annotate flags probe'?");
  return status;
}

int
run_main (int argc, char **argv)
{
  const char *output = getenv ("ANNOT_FILE"), *from_files = NULL,
             *forced = NULL;
  struct annot_thread_filter selection = { 0 };
  const struct command_option options[]
      = { { "output", 'o', .text = &output },
          { NULL, 'p', .code = 'p' },
          { NULL, 'F', .code = 'F' },
          { .more = selection_options (&selection, NULL) } };
  for (int code; (code = read_options (argc, argv, "+", options));)
    if (code == 'p')
      from_files = append_parameter_file (from_files, optarg);
    else
      forced = join_options (forced, optarg);
  if (optind == argc)
    usage_error ("no program to run");
  export_options (join_options (from_files, forced));

  if (!output || !*output)
    output
        = lasting_text ("%s.annot", quote_percents (lbasename (argv[optind])));
  int status
      = profile_command (argv + optind, output, export_selection (&selection));
  remove_scratch ();
  return end_like (status);
}
