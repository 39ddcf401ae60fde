/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate report.  */
#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "tool/commands.h"
#include "tool/files.h"
#include "tool/messages.h"

#define DEFAULT_TEXT_ROWS 10

struct request
{
  const char *input;
  const char *output;
  bool json;
  enum annot_grouping grouping;
  size_t top; /* 0 until it is known.  */
};

static enum annot_grouping
parse_grouping (const char *text)
{
  for (enum annot_grouping by = 0; by < ANNOT_N_GROUPINGS; by++)
    if (strcmp (text, annot_grouping_names[by]) == 0)
      return by;
  usage_error ("--by cannot be '%s'; use site, line or function", text);
}

static size_t
parse_top (const char *text)
{
  uint64_t top;
  const char *end = annot_scan_count (text, &top);
  if (!end || *end)
    usage_error ("--top cannot be '%s'; use a number, or 0 for all", text);
  return top ? top : SIZE_MAX;
}

static struct request
parse_request (int argc, char **argv)
{
  static const struct option options[]
      = { { "format", required_argument, NULL, 'f' },
          { "by", required_argument, NULL, 'b' },
          { "top", required_argument, NULL, 't' },
          { "output", required_argument, NULL, 'o' },
          COMMON_OPTIONS };
  struct request request = { .output = "-" };
  for (int option; (option = next_option (argc, argv, ":ho:", options)) != -1;)
    if (option == 'b')
      request.grouping = parse_grouping (optarg);
    else if (option == 't')
      request.top = parse_top (optarg);
    else if (option == 'o')
      request.output = optarg;
    else
      {
        request.json = strcmp (optarg, "json") == 0;
        if (!request.json && strcmp (optarg, "text") != 0)
          usage_error ("--format cannot be '%s'; use text or json", optarg);
      }

  if (argc - optind != 1)
    usage_error ("expected one annotation file");
  request.input = argv[optind];
  if (!request.top)
    request.top = request.json ? SIZE_MAX : DEFAULT_TEXT_ROWS;
  return request;
}

static int
report (int argc, char **argv)
{
  struct request request = parse_request (argc, argv);
  struct annot_arena arena = heap_arena ();
  struct annot_profile profile = load_profile (request.input, &arena);
  struct annot_results results;
  struct annot_error error;
  if (!annot_compute_results (&results, &profile, request.grouping, &error))
    fatal_error (input_name (request.input), &error);

  struct output output;
  open_output (&output, request.output, &arena);
  if (request.json)
    annot_report_json (output.stream, &results, request.top);
  else
    annot_report_text (output.stream, &results, request.top, &arena);
  close_output (&output);
  release_heap_arena (&arena);
  return EXIT_SUCCESS;
}

const struct command report_command = {
  .name = "report",
  .summary = "show the totals and the worst sites",
  .help = "Usage: gen_annotate report FILE [OPTION]...\n"
          "Show the totals in FILE, then the sites whose misses cost the "
          "most.\n"
          "\n"
          "  --format=text|json       text by default\n"
          "  --by=site|line|function  what to rank; sites by default\n"
          "  --top=N                  how many to list, or 0 for all; by "
          "default\n"
          "                           10 as text and all as JSON\n"
          "  -o, --output=OUT         write to OUT, and not to standard "
          "output\n"
          "\n"
          "Example:\n"
          "  gen_annotate report prog.annot --by=line --top=20\n",
  .main = report,
};
