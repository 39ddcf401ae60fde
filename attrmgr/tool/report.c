/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate report.  */
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

#include "report/report.h"
#include "tool/binary.h"
#include "tool/commands.h"
#include "tool/files.h"
#include "tool/messages.h"

struct format
{
  const char *name;
  void (*print) (FILE *, const struct annot_results *, size_t top);
  size_t default_top; /* 0 if it has no rows.  */
  bool has_groups;
};

static const struct format formats[] = {
  { "text", annot_report_text, 10, true },
  { "json", annot_report_json, SIZE_MAX, true },
  { "summary", annot_report_summary, 0, false },
  { "caches", annot_report_caches, 20, false },
};

struct request
{
  const char *input;
  const char *output;
  const char *binary;
  const struct format *format;
  enum annot_grouping grouping;
  size_t top; /* 0 until it is known.  */
};

static const struct format *
parse_format (const char *text)
{
  for (size_t i = 0; i < ARRAY_SIZE (formats); i++)
    if (strcmp (text, formats[i].name) == 0)
      return &formats[i];
  usage_error ("--format cannot be '%s'; use text, json, summary or caches",
               text);
}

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
          { "binary", required_argument, NULL, 'B' },
          { "output", required_argument, NULL, 'o' },
          COMMON_OPTIONS };
  struct request request = { .output = "-", .format = formats };
  for (int option; (option = next_option (argc, argv, ":ho:", options)) != -1;)
    if (option == 'b')
      request.grouping = parse_grouping (optarg);
    else if (option == 't')
      request.top = parse_top (optarg);
    else if (option == 'o')
      request.output = optarg;
    else if (option == 'B')
      request.binary = optarg;
    else
      request.format = parse_format (optarg);

  if (argc - optind != 1)
    usage_error ("expected one annotation file");
  request.input = argv[optind];

  const struct format *format = request.format;
  if (request.grouping != ANNOT_BY_SITE && !format->has_groups)
    usage_error ("--format=%s does not take --by", format->name);
  if ((request.top || request.binary) && !format->default_top)
    usage_error ("--format=%s takes neither --top nor --binary", format->name);
  if (!request.top)
    request.top = format->default_top;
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
  if (request.format->print == annot_report_caches
      && !(results.model && annot_splits_stalls (&results)))
    fatal (input_name (request.input),
           "--format=caches needs the machine and the stall cycles that a "
           "probed program records; use --format=text");
  if (request.binary)
    find_addresses (&results, request.binary);

  struct output output;
  open_output (&output, request.output, &arena);
  request.format->print (output.stream, &results, request.top);
  close_output (&output);
  release_heap_arena (&arena);
  return EXIT_SUCCESS;
}

const struct command report_command = {
  .name = "report",
  .summary = "show the totals and the worst sites",
  .help
  = "Usage: gen_annotate report FILE [OPTION]...\n"
    "Show the totals in FILE, then the sites that stall the most.\n"
    "\n"
    "  --format=text            the default\n"
    "  --format=json            the same and more, for programs\n"
    "  --format=summary         only how much of each kind was profiled\n"
    "  --format=caches          where the cycles went, and the instructions "
    "that\n"
    "                           missed most in each first-level cache\n"
    "  --by=site|line|function  what to rank; sites by default\n"
    "  --top=N                  how many to list, or 0 for all; by default\n"
    "                           10 as text, 20 for caches and all as JSON\n"
    "  --binary=PROGRAM         give instructions their addresses in PROGRAM, "
    "which\n"
    "                           was built the same way but without probes\n"
    "  -o, --output=OUT         write to OUT, and not to standard output\n"
    "\n"
    "Example:\n"
    "  gen_annotate report prog.annot --by=line --top=20\n"
    "  gen_annotate report prog.annot --format=caches --binary=plain/prog\n",
  .main = report,
};
