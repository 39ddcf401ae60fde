/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate diff.  */
#include <stdlib.h>

#include <libiberty/libiberty.h>

#include "analysis/compare/changes.h"
#include "analysis/compare/objections.h"
#include "report/json/json.h"
#include "report/markdown/markdown.h"
#include "report/text/reports.h"
#include "tool/commands/commands.h"
#include "tool/commands/views.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"

#define USUAL_TOP 5

enum format
{
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_MARKDOWN
};

struct request
{
  const char *inputs[ANNOT_N_VERSIONS];
  struct view_options view;
  struct annot_gates gates;
  enum format format;
  enum annot_grouping grouping;
  bool trusts_runs;
  size_t top; /* 0 if it was not given.  */
};

/* Add the gates in LIST, which is consumed.  */
static void
parse_gates (struct annot_gates *gates, char *list, bool are_floors)
{
  const char *option = are_floors ? "--fail-below" : "--fail-above";
  for (char *percent; (percent = strsep (&list, ","));)
    {
      const char *event = strsep (&percent, ":");
      struct annot_gate gate
          = { .event = annot_count_named (event), .is_floor = are_floors };
      if (annot_keys[gate.event].role != ANNOT_ROLE_EVENT)
        usage_error ("%s cannot take '%s'; use an event, such as d1_misses",
                     option, event);
      if (percent && *percent && percent[strlen (percent) - 1] == '%')
        percent[strlen (percent) - 1] = '\0';
      if (!percent || !annot_parse_real (percent, &gate.percent))
        usage_error ("%s needs a percentage, as in %s:2.5", option, event);
      if (are_floors && gate.percent >= 100)
        usage_error ("%s needs less than 100%%, or it could never fail",
                     option);
      if (are_floors && gate.percent != 0)
        gate.percent = -gate.percent;
      ANNOT_APPEND (&lasting, gates->items, gates->count, gate);
    }
}

static struct request
parse_request (int argc, char **argv)
{
  static const char *const formats[] = { "text", "json", "markdown", NULL };
  static const char *const names[]
      = { "statement", "function", "caller", NULL };
  static const enum annot_grouping groupings[]
      = { ANNOT_BY_SITE, ANNOT_BY_FUNCTION, ANNOT_BY_CALLER };
  unsigned grouping = 0;
  struct request request = { 0 };
  const struct command_option options[]
      = { { "fail-above", .code = 'a' },
          { "fail-below", .code = 'b' },
          { "trust-runs", .flag = &request.trusts_runs },
          { "by", .choice = &grouping, .words = names },
          { "format", .choice = &request.format, .words = formats },
          { "top", .limit = &request.top },
          { 0 } };
  for (int code;
       (code = read_view_options (argc, argv, options, &request.view));)
    parse_gates (&request.gates, optarg, code == 'b');
  request.grouping = groupings[grouping];

  if (argc - optind != ANNOT_N_VERSIONS)
    usage_error ("expected two annotation files");
  request.inputs[ANNOT_BEFORE] = argv[optind];
  request.inputs[ANNOT_AFTER] = argv[optind + 1];
  return request;
}

static void
require_event (const struct annot_results *results, const char *input,
               enum annot_key event)
{
  if (!annot_is_measured (results, event))
    fatal (input_name (input),
           "'%s' is not among the events that were measured",
           annot_keys[event].name);
}

/* A gate that cannot be judged must not seem to pass, nor to fail.  */
static void
check_gate (const struct request *request, const struct annot_results *results,
            enum annot_key event)
{
  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    {
      require_event (&results[version], request->inputs[version], event);
      if (results[version].incomplete)
        fatal (input_name (request->inputs[version]),
               "a gate cannot judge an incomplete profile: %s",
               results[version].incomplete);
    }
  if (annot_machines_bias (&results[ANNOT_BEFORE], &results[ANNOT_AFTER],
                           event))
    fatal (NULL,
           "'%s' cannot be compared between the machines '%s' and '%s'; give "
           "both runs the same options, such as -Fmachine=generic",
           annot_keys[event].name, results[ANNOT_BEFORE].machine,
           results[ANNOT_AFTER].machine);
}

/* The event that most needs explaining, or ANNOT_KEY_OTHER.  */
static enum annot_key
event_of_gates (const struct annot_gates *gates)
{
  for (size_t i = 0; i < gates->count; i++)
    if (!gates->items[i].passed)
      return gates->items[i].event;
  return gates->count ? gates->items->event : ANNOT_KEY_OTHER;
}

/* The event that the user has shown most interest in, or ANNOT_KEY_OTHER.  */
static enum annot_key
chosen_event (const struct request *request,
              const struct annot_results *results)
{
  const char *sort = request->view.query.sort;
  if (!sort)
    return event_of_gates (&request->gates);
  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    require_event (&results[version], request->inputs[version],
                   annot_count_named (sort));
  return annot_count_named (sort);
}

static void
print_diff (const struct request *request, const struct annot_diff *diff)
{
  static void (*const printers[]) (FILE *, const struct annot_diff *,
                                   const struct annot_gates *,
                                   const struct annot_view *)
      = { [FORMAT_TEXT] = annot_diff_text,
          [FORMAT_JSON] = annot_diff_json,
          [FORMAT_MARKDOWN] = annot_diff_markdown };
  size_t usual_top = request->format == FORMAT_JSON ? SIZE_MAX : USUAL_TOP;
  struct output output;
  struct annot_view view = { .top = request->top ?: usual_top,
                             .colour = open_view (&output, &request->view) };
  printers[request->format](output.stream, diff, &request->gates, &view);
  close_output (&output);
}

int
diff_main (int argc, char **argv)
{
  struct request request = parse_request (argc, argv);
  struct annot_results results[ANNOT_N_VERSIONS];
  for (enum annot_version version = 0; version < ANNOT_N_VERSIONS; version++)
    results[version] = load_results (
        request.inputs[version],
        &(struct annot_query){ .selection = request.view.query.selection });
  for (size_t i = 0; i < request.gates.count; i++)
    check_gate (&request, results, request.gates.items[i].event);
  if (annot_machines_differ (&results[ANNOT_BEFORE], &results[ANNOT_AFTER]))
    warn_about (NULL, "the profiles are of different machines, which alone "
                      "can change their misses, mispredictions and stalls");

  struct annot_diff diff;
  struct annot_error error;
  if (!annot_start_diff (&diff, &results[ANNOT_BEFORE], &results[ANNOT_AFTER],
                         &error))
    fatal_error (NULL, &error);
  if (request.gates.count && !request.trusts_runs)
    request.gates.objection = annot_find_objection (&diff);
  annot_judge_gates (&request.gates, &diff);
  if (!annot_find_changes (&diff, chosen_event (&request, results),
                           request.grouping, &error))
    fatal_error (NULL, &error);
  print_diff (&request, &diff);
  return request.gates.passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
