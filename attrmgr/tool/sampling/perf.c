/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/sampling/perf.h"

#include <assert.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "format/header.h"
#include "perf/script/reader.h"
#include "tool/common/files.h"
#include "tool/common/messages.h"
#include "tool/common/process.h"
#include "tool/common/selection.h"

/* A module with less of the samples is not worth a message.  */
#define NOTABLE_SHARE 0.1

/* Nor are fewer truncated stacks, which the start of a program may have.  */
#define NOTABLE_STACKS 50

char *
find_perf (void)
{
  char *path = find_program ("perf");
  if (!path)
    fatal (NULL, "perf is not in PATH; install the package linux-perf, or on "
                 "Ubuntu linux-tools-generic");
  return path;
}

FILE *
private_temporary_file (void)
{
  FILE *file = tmpfile ();
  if (!file)
    fatal_system (NULL, "make a temporary file");
  fcntl (fileno (file), F_SETFD, FD_CLOEXEC);
  return file;
}

/* perf would ask these servers for debug information.  */
static void
forbid_downloads (const void *context ATTRIBUTE_UNUSED)
{
  unsetenv ("DEBUGINFOD_URLS");
}

/* Start perf with ARGV, and with the descriptor DATA as its standard input.  */
static struct perf_command
start_perf (char *const *argv, int data)
{
  struct launch launch = { argv, find_perf (), .has_own_group = true,
                           .prepare = forbid_downloads };
  struct perf_command command = { .messages = private_temporary_file () };
  command.process
      = start_piped (launch, data, &command.output, fileno (command.messages));
  return command;
}

/* perf takes "-" for a pipe, and wants to open a file for itself.  */
static char *
input_option (int data)
{
  return lseek (data, 0, SEEK_CUR) < 0 ? "--input=-" : "--input=/dev/stdin";
}

struct perf_command
start_perf_script (int data)
{
  static_assert (ANNOT_MAX_FRAMES == 1024, "the frames that a sample keeps");
  return start_perf (
      (char *[]){ "perf", "script", input_option (data), "--force",
                  "--fields=+brstack,+pid,-comm", "--show-mmap-events",
                  "--show-lost-events", "--no-inline", "--no-demangle",
                  "--show-task-events", "--max-stack=1024", NULL },
      data);
}

/* Wait for COMMAND.  If it has failed, pass on what it said and return false.
 */
static bool
finish_perf_command (struct perf_command *command)
{
  fclose (command->output);
  bool has_failed = wait_for_process (command->process) > 0;
  rewind (command->messages);
  for (int c; has_failed && (c = getc (command->messages)) != EOF;)
    putc (c, stderr);
  fclose (command->messages);
  return !has_failed;
}

bool
read_perf_script (struct annot_recording *recording,
                  struct perf_command *script)
{
  struct annot_error error;
  bool is_read = annot_read_samples (recording, script->output, &error);
  if (!is_read)
    warn_about ("perf script", "line %" PRIu64 ": %s", error.line,
                error.message);
  return finish_perf_command (script) && is_read;
}

void
read_builds (struct annot_recording *recording, int data)
{
  struct perf_command list
      = start_perf ((char *[]){ "perf", "buildid-list", input_option (data),
                                "--force", NULL },
                    data);
  char *line = NULL;
  size_t capacity = 0;
  while (getline (&line, &capacity, list.output) >= 0)
    {
      char *rest = line;
      const char *build = strsep (&rest, " ");
      if (!rest || !*build)
        continue;
      rest += strspn (rest, " ");
      annot_module_named (&recording->places, strsep (&rest, "\n"), build);
    }
  free (line);
  finish_perf_command (&list);
}

/* Why most of MODULE's samples have no line, and what to do; or null.  */
static const char *
trouble_with (const struct annot_sampled_module *module)
{
  if (module->located_samples > module->samples / 2 && !module->is_other_build)
    return NULL;
  if (!*module->name)
    return "the recording names no module for them; use --binary=PROGRAM, or "
           "add the field 'dso' to 'perf script'";
  if (*module->name == '[')
    return NULL;
  if (!module->binary)
    return "the file is not here; name a copy with --binary";
  if (module->is_other_build)
    return "they are of another build than this file; record again, or name "
           "the old one with --binary";
  if (!module->binary->segments)
    return "this file has only debug information; name the whole program with "
           "--binary";
  if (module->is_ambiguous && module->debug)
    return "their stacks may hold addresses or file offsets; import the text "
           "of 'perf script --hide-call-graph'";
  if (module->placed_samples <= module->samples / 2 && !module->is_ambiguous)
    return "the text does not say where it was loaded; add --show-mmap-events "
           "to 'perf script'";
  return "it has no debug information for them; build it with -g and do not "
         "strip it, or install its debug package";
}

static void
complain (const struct annot_places *places)
{
  double total = 0;
  for (const struct annot_sampled_module *module = places->modules; module;
       module = module->next)
    total += (double)module->samples;

  for (const struct annot_sampled_module *module = places->modules; module;
       module = module->next)
    {
      if (module->is_given && !module->is_matched && !module->samples)
        warn_about (module->name,
                    "this --binary is not used: nothing in the recording has "
                    "its build id or its base name");

      const char *trouble = trouble_with (module);
      double share = (double)module->samples / total;
      if (!trouble || share < NOTABLE_SHARE)
        continue;

      /* Better to keep the profile of the build that is here.  */
      bool is_in_vain = module->is_other_build && module->debug && share > 0.5;
      (is_in_vain ? fatal : warn_about) (
          *module->path ? module->path : NULL,
          "%" PRIu64 " samples (%.0f%%) get no source lines: %s",
          module->samples, 100 * share, trouble);
    }
}

void
check_selection (const struct annot_recording *recording)
{
  if (recording->n_hits || !recording->n_left_out)
    return;
  struct annot_weights all = annot_sums_weights (&recording->tasks.all);
  struct strings labels = { 0 };
  for (size_t i = 0; i < all.count; i++)
    add_string (&labels, all.items[i].name);
  fatal (NULL, "among the samples, %s",
         explain_mismatch (&recording->tasks.selection, &labels));
}

static void
warn_of_truncation (const struct annot_stacks *stacks, bool is_ours)
{
  double share = (double)stacks->n_truncated / (double)stacks->n_stacks;
  if (stacks->n_truncated < NOTABLE_STACKS || share < NOTABLE_SHARE)
    return;
  warn_about (NULL, "%.0f%% of the call stacks are truncated; %s", 100 * share,
              is_ours ? "if they are deep, raise --stack-size"
              : stacks->follows_frame_pointers
                  ? "record with '--call-graph dwarf', which needs no frame "
                    "pointers"
                  : "record with '--call-graph dwarf,65528'");
}

void
save_recording (struct annot_recording *recording, const char *path,
                bool is_from_host)
{
  struct annot_profile profile = { .arena = recording->arena };
  struct annot_error error;
  if (!annot_recording_finish (recording, &profile, &error))
    fatal_error (NULL, &error);
  if (is_from_host)
    annot_header_set_host_core (&profile);
  complain (&recording->places);
  warn_of_truncation (&recording->stacks, is_from_host);
  if (annot_has_gaps (recording))
    warn_about (NULL, "perf lost %" PRIu64 " samples; take fewer a second",
                recording->n_lost);
  save_profile (&profile, path);
  annot_places_close (&recording->places);
}
