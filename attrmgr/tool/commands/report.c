/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate report.  */
#include <stdlib.h>
#include <sys/ioctl.h>

#include <libiberty/libiberty.h>

#include "report/callgrind/callgrind.h"
#include "report/folded/folded.h"
#include "report/html/html.h"
#include "report/json/json.h"
#include "report/text/reports.h"
#include "tool/commands/addresses.h"
#include "tool/commands/commands.h"
#include "tool/commands/views.h"
#include "tool/common/messages.h"

/* The lines of a terminal that are left for the command and the next
   prompt.  */
#define PROMPT_LINES 2

struct format
{
  const char *name;
  void (*print) (FILE *, const struct annot_results *,
                 const struct annot_view *);
  size_t default_top; /* With 0, it refuses --top, --binary and the filters.  */
  bool takes_by, takes_sort;
};

/* To add a format, give it a row here and a line in help/report.txt.  */
static const struct format formats[] = {
  { "text", annot_report_text, 10, true, true },
  { "json", annot_report_json, SIZE_MAX, true, true },
  { "html", annot_report_html, 100, true, true },
  { "callgrind", annot_report_callgrind, 0, false, false },
  { "folded", annot_report_folded, 0, false, true },
  { "summary", annot_report_summary, 0, false, false },
  { "caches", annot_report_caches, 20, false, false },
};

struct request
{
  const char *input;
  const char *binary;
  const struct format *format;
  struct view_options view;
  size_t top; /* 0 if it was not given.  */
};

static void
check_request (const struct request *request)
{
  const struct format *format = request->format;
  const struct annot_query *query = &request->view.query;
  if (query->kind && !annot_is_kind (query->kind))
    usage_error ("--kind cannot be '%s'; use one such as load, store or branch",
                 query->kind);
  if (!format->takes_by && query->grouping != ANNOT_BY_SITE)
    usage_error ("--format=%s does not take --by", format->name);
  if (!format->takes_sort && query->sort)
    usage_error ("--format=%s does not take --sort", format->name);
  if (query->grouping == ANNOT_BY_DATA && query->sort)
    usage_error ("--by=data does not take --sort");
  if (!format->default_top
      && (request->top || request->binary || query->function || query->file
          || query->kind))
    usage_error ("--format=%s takes no --top, --binary or filter",
                 format->name);
}

static struct request
parse_request (int argc, char **argv)
{
  const char *format_names[ARRAY_SIZE (formats) + 1] = { 0 };
  for (size_t i = 0; i < ARRAY_SIZE (formats); i++)
    format_names[i] = formats[i].name;
  unsigned format = 0;
  struct request request = { 0 };
  struct annot_query *query = &request.view.query;
  const struct command_option options[]
      = { { "format", .choice = &format, .words = format_names },
          { "by", .choice = &query->grouping, .words = annot_grouping_names },
          { "top", .limit = &request.top },
          { "binary", .text = &request.binary },
          { "function", .text = &query->function },
          { "file", .text = &query->file },
          { "kind", .text = &query->kind },
          { 0 } };
  read_view_options (argc, argv, options, &request.view);
  request.format = &formats[format];

  if (argc - optind != 1)
    usage_error ("expected one annotation file");
  request.input = argv[optind];
  check_request (&request);
  return request;
}

static void
check_results (const struct request *request,
               const struct annot_results *results)
{
  if (request->format->print == annot_report_caches
      && !(results->model && annot_splits_stalls (results)))
    fatal (input_name (request->input),
           "--format=caches needs the machine and the stall cycles that a "
           "probed program records; use --format=text");
  if ((request->format->print == annot_report_callgrind
       || request->format->print == annot_report_folded)
      && !results->measured)
    fatal (input_name (request->input),
           "--format=%s needs counts of events; use --format=text",
           request->format->name);
}

static size_t
screen_height (FILE *stream)
{
  struct winsize size;
  return ioctl (fileno (stream), TIOCGWINSZ, &size) == 0
                 && size.ws_row > PROMPT_LINES
             ? size.ws_row - PROMPT_LINES
             : ANNOT_USUAL_HEIGHT;
}

int
report_main (int argc, char **argv)
{
  struct request request = parse_request (argc, argv);
  struct annot_results results
      = load_results (request.input, &request.view.query);
  check_results (&request, &results);
  if (request.binary)
    find_addresses (&results, request.binary);

  struct output output;
  struct annot_view view
      = { .top = request.top ? request.top : request.format->default_top,
          .colour = open_view (&output, &request.view) };
  if (!request.top)
    view.height = screen_height (output.stream);
  request.format->print (output.stream, &results, &view);
  close_output (&output);
  return EXIT_SUCCESS;
}
