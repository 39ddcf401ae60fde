/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate optimize.  optimize/wrapper.h says how the plugin gets into a
   build, and optimize/products/products.h how that build is made to start
   over.  */
#include <dirent.h>
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "editing/combination.h"
#include "format/header.h"
#include "format/profile.h"
#include "tool/commands/commands.h"
#include "tool/common/files.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/scratch.h"
#include "tool/common/selection.h"
#include "tool/optimize/project.h"
#include "tool/optimize/shell/progress.h"
#include "tool/optimize/summary.h"

#define DEFAULT_OUTPUT "optimize.annot"
#define DEFAULT_TRIALS 16

struct request
{
  const char *build;
  const char *train;
  const char *profile;
  const char *output;
  struct annot_thread_filter selection;
  struct tuning tuning;
};

static struct request
parse_request (int argc, char **argv)
{
  struct request request = { .tuning.max_trials = DEFAULT_TRIALS };
  const struct command_option options[]
      = { { "build", .text = &request.build },
          { "train", .text = &request.train },
          { "profile", .text = &request.profile },
          { "measure", .text = &request.tuning.measure },
          { "trials", .number = &request.tuning.max_trials },
          { "output", 'o', .text = &request.output },
          { "verbose", 'v', .flag = &request.tuning.is_verbose },
          { .more = selection_options (&request.selection, NULL) } };
  read_options (argc, argv, "", options);

  if (optind < argc)
    usage_error ("'%s' belongs to no option; put each command in quotes",
                 argv[optind]);
  if (!request.build)
    usage_error ("no --build command given");
  if (!request.train == !request.profile)
    usage_error ("expected either --train or --profile");
  if (request.profile && is_selective (&request.selection))
    usage_error ("--program and --thread go with --train; for --profile, give "
                 "them to the 'run' or 'sample' that makes it");
  if (!request.output)
    request.output = request.profile ? request.profile : DEFAULT_OUTPUT;
  if (is_standard (request.output))
    usage_error ("standard output is for the summary; name a file with -o");
  return request;
}

/* The files in FOLDER are one, unless programs of one name have pushed each
   other's aside.  */
static bool
sum_runs (struct annot_combination *sum, const char *folder)
{
  gather_fragments (lasting_text ("%s/all", folder));

  struct dirent **entries;
  int count = scandir (folder, &entries, NULL, alphasort);
  struct annot_arena arena = heap_arena ();
  struct annot_error error;
  for (int i = 0; i < count; free (entries[i++]))
    if (*entries[i]->d_name != '.')
      {
        struct annot_profile input = annot_combination_next (sum, 1, &arena);
        read_profile (&input,
                      lasting_text ("%s/%s", folder, entries[i]->d_name));
        if (!annot_combination_add (sum, &input, 1, &error))
          give_up ("the training's runs do not add up: %s", error.message);
      }
  if (count >= 0)
    free (entries);
  if (!annot_combination_finish (sum, &error))
    fatal_error (NULL, &error);
  release_heap_arena (&arena);
  return sum->result.n_blocks > 0;
}

/* Run the shell command TRAINING on the probed build, and return the sum of all
   its runs.  If it fails or runs nothing probed, bring back the plain build and
   exit.  LABELS is what export_selection gave.  */
static struct annot_profile
train (const char *training, const char *labels)
{
  char *folder = shared_scratch_folder ();
  struct shell_command command = { .text = training, .is_training = true };
  run_probed (&command, lasting_text ("%s/all", quote_percents (folder)),
              labels);
  if (command.status != 0)
    give_up ("the training %s (add '|| true' to accept that)",
             explain_failure (&command));

  const char *mismatch = explain_empty_run (labels);
  if (mismatch)
    {
      progress_end ("no runs");
      give_up ("in the training, %s", mismatch);
    }

  struct annot_combination sum = { .result.arena = &lasting };
  if (!sum_runs (&sum, folder))
    {
      progress_end ("no runs");
      show_end_of_output ();
      show_runtime_warnings ();
      give_up ("the training '%s' ran none of the code that the build compiled",
               training);
    }
  double runs = sum.result.header->weight;
  progress_end (lasting_text ("%.0f run%s", runs, runs == 1 ? "" : "s"));
  show_runtime_warnings ();

  /* A daemon's warnings go nowhere, but its profile tells of a loss too.  */
  const char *loss = annot_header_text (&sum.result, ANNOT_KEY_INCOMPLETE);
  if (loss)
    warn_about (NULL, "the profile is incomplete: %s", loss);
  return sum.result;
}

int
optimize_main (int argc, char **argv)
{
  struct request request = parse_request (argc, argv);
  struct tuning *tuning = request.tuning.measure ? &request.tuning : NULL;
  bool saves = tuning || request.output != request.profile;

  /* These find mistakes that would otherwise show only after a build.  */
  const char *labels = export_selection (&request.selection);
  if (saves)
    check_output (request.output);
  struct annot_profile profile = { 0 };
  if (request.profile)
    profile = load_profile (request.profile);
  if (request.profile && tuning && !profile.header)
    fatal (input_name (request.profile),
           "--measure needs a file with a block '" ANNOT_HEADER_NAME "'");

  open_project (request.build, request.tuning.is_verbose);
  if (tuning)
    start_tuning (tuning);
  if (request.train)
    {
      build_with_probes ();
      profile = train (request.train, labels);

      /* The training is not lost if a later step fails.  */
      save_profile (&profile, request.output);
    }
  struct annot_decisions decisions
      = build_optimized (&profile, "building with the profile");
  struct annot_fit fit = fit_of_build (&profile);
  check_fit (fit,
             request.profile ? input_name (request.profile) : request.output);
  if (tuning)
    decisions = tune (tuning, &profile, decisions);

  /* Perhaps again, since a build that cleans may have removed it.  */
  if (saves)
    save_profile (&profile, request.output);
  print_outcome (&decisions, fit, tuning, request.output);
  return EXIT_SUCCESS;
}
