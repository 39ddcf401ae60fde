/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate import-perf.  perf.data is read by perf itself.  */
#include <stdlib.h>
#include <unistd.h>

#include "perf/script/reader.h"
#include "tool/commands/commands.h"
#include "tool/common/files.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/selection.h"
#include "tool/sampling/perf.h"

/* The contents of STREAM, which is closed, in a file of their own.  */
static FILE *
spool (FILE *stream, const char *name)
{
  FILE *copy = private_temporary_file ();
  char buffer[BUFSIZ];
  for (size_t length; (length = fread (buffer, 1, BUFSIZ, stream));)
    fwrite (buffer, 1, length, copy);
  if (ferror (stream))
    fatal_system (name, "read");
  if (fflush (copy) != 0 || ferror (copy))
    fatal_system (name, "make a temporary copy");
  fclose (stream);
  rewind (copy);
  return copy;
}

/* It may come from a machine of either byte order.  */
static bool
is_perf_data (int fd)
{
  char magic[sizeof "PERFILE2"] = "";
  return pread (fd, magic, sizeof magic - 1, 0) > 0
         && (strcmp (magic, "PERFILE2") == 0
             || strcmp (magic, "2ELIFREP") == 0);
}

static void
read_perf_data (struct annot_recording *recording, int data, const char *name)
{
  struct perf_command script = start_perf_script (data);
  read_builds (recording, data);
  if (!read_perf_script (recording, &script))
    fatal (name, "perf cannot read this file; it may be cut short, or need a "
                 "newer perf");
}

static void
read_input (struct annot_recording *recording, const char *path)
{
  const char *name = input_name (path);
  FILE *stream = open_input (path);
  if (ftell (stream) != 0)
    stream = spool (stream, name);
  struct annot_error error;
  if (is_perf_data (fileno (stream)))
    read_perf_data (recording, fileno (stream), name);
  else if (!annot_read_samples (recording, stream, &error))
    fatal_error (name, &error);
  fclose (stream);
  check_selection (recording);
  if (recording->n_hits == 0)
    fatal (name, "there are no samples, so no profile was written; record a "
                 "longer run");
}

int
import_perf_main (int argc, char **argv)
{
  struct annot_recording *recording = annot_recording_new (&lasting);
  const char *output = "-";
  const struct command_option options[]
      = { { "output", 'o', .text = &output },
          { "binary", .code = 'b' },
          { .more = selection_options (&recording->tasks.selection, NULL) } };
  while (read_options (argc, argv, "", options))
    if (!annot_give_binary (&recording->places, optarg))
      fatal (optarg, "this is no program or library");
  if (argc - optind != 1)
    usage_error ("expected one perf.data, or one file of 'perf script' text");

  read_input (recording, argv[optind]);
  save_recording (recording, output, false);
  return EXIT_SUCCESS;
}
