/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/commands/views.h"

#include <stdlib.h>
#include <unistd.h>

#include "analysis/callers/selection.h"
#include "format/contexts.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/selection.h"

int
read_view_options (int argc, char **argv, const struct command_option *options,
                   struct view_options *view)
{
  static const char *const whens[] = { "auto", "always", "never", NULL };
  const struct command_option all[]
      = { { "sort", .text = &view->query.sort, .code = 's' },
          { "color", .choice = &view->colour, .words = whens,
            .implied = "always" },
          { "output", 'o', .text = &view->output },
          { .more = selection_options (&view->query.selection, options) } };
  int code;
  while ((code = read_options (argc, argv, "", all)) == 's')
    if (annot_count_named (optarg) == ANNOT_KEY_OTHER)
      usage_error ("--sort cannot be '%s'; use an event, such as d1_misses",
                   optarg);
  return code;
}

static void
select_threads (struct annot_profile *profile, const char *name,
                const struct annot_thread_filter *selection)
{
  size_t count;
  const struct annot_attr *saved = annot_saved_labels (profile, &count);
  if (!count)
    fatal (name, "it does not say which programs and threads ran; profile them "
                 "again, without contexts=no");
  struct strings labels = { 0 };
  for (size_t i = 0; i < count; i++)
    add_string (&labels, saved[i].value.text);
  const char *mismatch = explain_mismatch (selection, &labels);
  if (mismatch)
    fatal (name, "%s", mismatch);
  free_strings (&labels);
  annot_apply_selection (profile, selection);
}

struct annot_results
load_results (const char *path, const struct annot_query *query)
{
  struct annot_profile *profile = ANNOT_NEW (&lasting, struct annot_profile, 1);
  *profile = load_profile (path);
  if (is_selective (&query->selection))
    select_threads (profile, input_name (path), &query->selection);
  struct annot_results results;
  struct annot_error error;
  if (!annot_answer_query (&results, profile, query, &error))
    fatal_error (input_name (path), &error);
  return results;
}

bool
open_view (struct output *output, const struct view_options *options)
{
  open_output (output, options->output ? options->output : "-");
  if (options->colour != COLOUR_AUTO)
    return options->colour == COLOUR_ALWAYS;
  const char *refusal = getenv ("NO_COLOR"), *terminal = getenv ("TERM");
  return isatty (fileno (output->stream)) && !(refusal && *refusal)
         && !(terminal && strcmp (terminal, "dumb") == 0);
}
