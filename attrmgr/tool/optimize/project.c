/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/optimize/project.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "format/threads.h"
#include "tool/common/files.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/scratch.h"
#include "tool/optimize/products/stamp-files.h"
#include "tool/optimize/shell/progress.h"
#include "tool/optimize/wrapper.h"

/* Each may lead to the folders of another layer of libraries.  */
#define MAX_BUILDS 3

/* Training counts the first few seconds of each thread exactly, since only a
   profile without windows tells GCC which code never runs.  The counts of what
   the build itself runs are thrown away.  */
#define TRAINING_OPTIONS "sample_after=2000M"
#define BUILD_OPTIONS "sample_after=0"

static struct
{
  const char *build;
  bool is_verbose;
  bool hides_warnings;
  struct products products;
  struct stamp_files stamps;
  bool has_guessed_wrong; /* About stamp files.  */
  bool is_in_step;
} project;

#define CLEANING_ADVICE                                                        \
  "give a --build command that first removes all that the build makes, stamp " \
  "files too, such as 'make distclean && make'"

/* Whether the probing of some product is LEAST or worse.  */
static bool
has_left_probes (const struct products *products, enum probing least)
{
  for (size_t i = 0; i < products->count; i++)
    if (products->items[i].probing >= least)
      return true;
  return false;
}

/* Exit if the build has left probes.  EARLIER is null, or what had already gone
   wrong.  */
static void
refuse_probes (const struct products *products, const char *earlier)
{
  struct strings probed = { 0 };
  for (size_t i = 0; i < products->count; i++)
    if (products->items[i].probing != NOT_PROBED)
      add_string (&probed, products->items[i].path);
  if (probed.count > 0)
    fatal (NULL,
           "%s%sthe build did not replace the probed %s; " CLEANING_ADVICE,
           earlier ? earlier : "", earlier ? "; and then " : "",
           name_first_few (&probed));
}

/* Warn of what the build has linked as it was, the first time that there is
   any.  */
static void
warn_of_skipped (const struct products *products)
{
  static bool has_warned;
  struct strings skipped = { 0 };
  for (size_t i = 0; !has_warned && i < products->count; i++)
    if (was_skipped (products, &products->items[i]))
      add_string (&skipped, products->items[i].path);
  if (skipped.count == 0)
    return;
  has_warned = true;
  warn_about (NULL,
              "the build linked %s without compiling that code again, so it is "
              "neither profiled nor optimized; if the project has its "
              "sources, " CLEANING_ADVICE,
              name_first_few (&skipped));
  free_strings (&skipped);
}

/* What the wrappers have seen in this step.  */
struct journal
{
  size_t n_units;
  size_t n_unoptimized;
  char *foreign_compiler; /* One that has no plugin, or null.  */
};

/* Given INPUTS, add to it the files that were linked, and from now on look for
   products where the journal says that they are.  */
static struct journal
read_journal (struct strings *inputs)
{
  struct mapping file = map_file (scratch_path (JOURNAL_NAME));
  struct journal journal = { 0 };
  const char *end = file.bytes + file.size;
  for (const char *record = file.bytes, *null;
       (null = memchr (record, '\0', end - record)); record = null + 1)
    {
      journal.n_unoptimized += *record == RECORD_UNOPTIMIZED_UNIT;
      journal.n_units
          += *record == RECORD_UNIT || *record == RECORD_UNOPTIMIZED_UNIT;
      if (!inputs)
        continue;
      if (*record == RECORD_INPUT)
        add_string (inputs, record + 1);
      else if (*record == RECORD_LIBRARIES)
        add_build_folder (&project.products.roots, record + 1);
      else if (*record != RECORD_NO_PLUGIN)
        add_root (&project.products.roots, record + 1);
      else if (!journal.foreign_compiler)
        journal.foreign_compiler = lasting_text ("%s", record + 1);
    }
  unmap_file (file);
  return journal;
}

static char *
describe_units (void)
{
  size_t count = read_journal (NULL).n_units;
  return lasting_text ("%zu file%s", count, count == 1 ? "" : "s");
}

static struct journal
finish_step (void)
{
  project.is_in_step = false;
  struct strings inputs = { 0 };
  struct journal journal = read_journal (&inputs);
  end_step (&project.products);
  for (size_t i = 0; i < inputs.count; i++)
    {
      char *path = lrealpath (inputs.items[i]);
      struct product *product = find_product (&project.products, path);
      if (product)
        product->input_step = project.products.step;
      free (path);
    }
  free_strings (&inputs);
  return journal;
}

static void
close_project (void)
{
  progress_end ("stopped");
  if (project.is_in_step)
    finish_step ();
  struct strings probed = retire_probed (&project.products);
  char *names = name_first_few (&probed);
  if (names)
    warn_about (NULL,
                "there are still probes, which are slow, in %s; all probed "
                "files are made out of date, so building them replaces them, "
                "unless a stamp file makes the build skip them",
                names);
  free_strings (&probed);
}

void
open_project (const char *build, bool is_verbose)
{
  project.build = build;
  project.is_verbose = is_verbose;
  guess_roots (&project.products.roots, build);
  project.stamps = list_old_stamp_files (&project.products.roots);

  /* Exit handlers run last first, and ours needs the scratch folder.  */
  scratch_path (JOURNAL_NAME);
  hold_signals ();
  atexit (close_project);
}

const struct products *
project_products (void)
{
  return &project.products;
}

/* Make NAME an empty file in the scratch folder, and open it.  */
static int
create_empty (const char *name)
{
  return open_file (scratch_path (name), O_RDWR | O_CREAT | O_TRUNC);
}

/* Run COMMAND with compilers in MODE, and with probed programs writing to the
   pattern PROFILE.  */
static struct journal
run_step (struct shell_command *command, enum build_mode mode,
          const char *profile, const char *title)
{
  char *folder = make_wrappers (mode);
  const char *others = getenv ("COMPILER_PATH");
  char *variables[]
      = { lasting_text ("COMPILER_PATH=%s%s%s", folder, others ? ":" : "",
                        others ?: ""),
          lasting_text ("ANNOT_FILE=%s", profile),
          lasting_text ("ANNOT_OPTIONS=%s,%s",
                        command->is_training ? TRAINING_OPTIONS : BUILD_OPTIONS,
                        getenv ("ANNOT_OPTIONS") ?: ""),

          /* Caches and other hosts would see the same command as ever.  */
          "CCACHE_DISABLE=1", "DISTCC_HOSTS=localhost",
          lasting_text ("SCCACHE_C_CUSTOM_CACHE_BUSTER=%s/%u", folder,
                        project.products.step),
          NULL };
  command->variables = variables;
  command->is_verbose = project.is_verbose;

  close (create_empty (JOURNAL_NAME));
  progress_begin (title, !project.is_verbose);
  begin_step (&project.products, !command->is_training, mode == BUILD_PROBED);
  const struct strings *stamps = &project.stamps.chosen;
  for (size_t i = 0; !command->is_training && i < stamps->count; i++)
    set_aside (&project.products, stamps->items[i]);
  project.is_in_step = true;
  run_shell (command);
  command->variables = NULL;
  return finish_step ();
}

static void
check_journal (const struct journal *journal)
{
  static bool has_warned;
  const char *foreign = journal->foreign_compiler;
  if (journal->n_units == 0 && foreign)
    fatal (foreign,
           "there is no plugin for this compiler; run 'make GCC=%s' in annot's "
           "source, and install it",
           foreign);
  if (journal->n_units == 0)
    fatal (NULL,
           "'%s' compiled nothing with GCC; if it found everything up to "
           "date, " CLEANING_ADVICE,
           project.build);
  if (has_warned)
    return;
  has_warned = true;
  if (foreign)
    warn_about (foreign, "there is no plugin for this compiler, so what it "
                         "compiles is left as it is");
  if (journal->n_unoptimized == journal->n_units)
    warn_about (NULL, "the project is compiled without optimization, so there "
                      "is little to gain; build it with -O2, or as a release");
}

/* One run of the build command.  */
struct build
{
  enum build_mode mode;
  struct journal journal;
  char *failure; /* How it failed, or null.  */
};

static void
run_build (struct build *build, const char *title)
{

  /* Programs that the build itself runs are no part of the training.  */
  struct shell_command command
      = { .text = project.build, .describe = describe_units };
  build->journal = run_step (&command, build->mode, "/dev/null", title);
  find_probes (&project.products);
  build->failure = command.status ? explain_failure (&command) : NULL;
  progress_end (describe_units ());
}

/* If BUILD has skipped some products, run it again without their stamp files.
 */
static void
get_past_stamp_files (struct build *build)
{
  size_t n_earlier = project.stamps.chosen.count;
  if (project.has_guessed_wrong
      || (build->failure
          && !has_left_probes (&project.products, PROBED_BYTECODE))
      || !choose_stamp_files (&project.stamps, &project.products))
    return;
  bool had_failed = build->failure;
  offer_all_again (&project.products);
  run_build (build, "building again, to reach files behind stamp files");

  /* A library that was set aside and not remade spoils the build, since the
     linker may have taken another of its name.  If probes are left, we are
     about to exit in any case.  */
  if (!build->failure
      && (has_left_probes (&project.products, PROBED)
          || has_remade_chosen (&project.stamps, &project.products)))
    return;
  truncate_strings (&project.stamps.chosen, n_earlier);
  if (had_failed && build->failure)
    return;
  project.has_guessed_wrong = true;
  run_build (build, "building again, with the stamp files back");
}

/* Return null, or how the build failed.  */
static char *
try_build (enum build_mode mode, const char *title)
{
  struct build build = { .mode = mode };
  run_build (&build, title);
  for (int n_builds = 1; n_builds < MAX_BUILDS && !build.failure
                         && may_have_missed_some (&project.products);
       n_builds++)
    run_build (&build, "building again, to reach files in other folders");
  get_past_stamp_files (&build);

  /* Probes are the graver news, and the callers tell it.  */
  if (!build.failure && !has_left_probes (&project.products, PROBED))
    {
      check_journal (&build.journal);
      warn_of_skipped (&project.products);
    }
  return build.failure;
}

void
build_plainly (const char *earlier)
{
  char *failure = try_build (BUILD_PLAIN, "building without annot");
  if (!failure || has_left_probes (&project.products, PROBED_BYTECODE))
    refuse_probes (&project.products, earlier);
  if (failure)
    fatal (NULL, "the project does not build, even without annot: %s", failure);
}

void
give_up (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  char *message = xvasprintf (format, args);
  va_end (args);
  build_plainly (message);
  fatal (NULL, "%s; the project is built as usual, without annot", message);
}

void
build_with_probes (void)
{
  char *failure = try_build (BUILD_PROBED, "building with probes");
  if (failure)
    give_up ("with probes, %s", failure);
}

struct annot_decisions
build_optimized (struct annot_profile *profile, const char *title)
{
  save_profile (profile, scratch_path (INSERTED_NAME));
  write_index (scratch_path (INSERTED_NAME));
  int log = create_empty (DECISIONS_NAME);
  close (create_empty (FIT_NAME));
  char *failure
      = project.hides_warnings ? NULL : try_build (BUILD_OPTIMIZED, title);

  /* GCC warns of other things in code that it has inlined and laid out anew,
     and the project may have -Werror.  */
  if (failure || project.hides_warnings)
    {
      project.hides_warnings = true;
      failure = try_build (BUILD_OPTIMIZED_QUIETLY,
                           lasting_text ("%s, with warnings off", title));
    }
  if (failure)
    give_up ("with the profile, %s", failure);
  refuse_probes (&project.products, NULL);

  struct annot_decisions decisions;
  struct annot_error error;
  if (!annot_read_decisions (&decisions, log, profile, &error))
    fatal_error (NULL, &error);
  close (log);
  return decisions;
}

struct annot_fit
fit_of_build (const struct annot_profile *profile)
{
  char *path = scratch_path (FIT_NAME);
  int log = open_file (path, O_RDONLY);
  struct annot_fit fit;
  struct annot_error error;
  if (!annot_read_fit (&fit, log, profile, &error))
    fatal_error (path, &error);
  close (log);
  return fit;
}

void
run_probed (struct shell_command *training, const char *profile,
            const char *labels)
{
  if (labels)
    setenv (ANNOT_LABELS_VARIABLE, labels, 1);
  run_step (training, BUILD_PROBED, profile, "training");
  unsetenv (ANNOT_LABELS_VARIABLE);
}
