/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Callgrind's format, for KCachegrind and callgrind_annotate.  As there, code
   that was inlined belongs to the function that holds it, under its own file
   and line.  */

#include <math.h>
#include <stdlib.h>

#include "analysis/callers/call-graph.h"
#include "report/callgrind/callgrind.h"
#include "support/clean.h"

#define UNKNOWN "???"

struct writer
{
  FILE *out;
  const struct annot_results *results;
  enum annot_key events[ANNOT_N_KEYS];
  size_t n_events;

  const char *path;              /* That costs now go to.  */
  bool *is_named;                /* By the id of a node.  */
  uint64_t so_far[ANNOT_N_KEYS]; /* The sums of the sites written.  */
};

/* The format has only whole numbers, which an average need not be.  */
static uint64_t
rounded (const struct writer *writer, uint64_t count)
{
  return writer->results->per_run
             ? (uint64_t)roundl (annot_shown_count (writer->results, count))
             : count;
}

static void
write_number (const struct writer *writer, const char *before, uint64_t number)
{
  char text[ANNOT_NUMBER_BYTES];
  annot_format_count (text, number);
  fputs (before, writer->out);
  fputs (text, writer->out);
}

static void
write_text (const struct writer *writer, const char *label, const char *text)
{
  fputs (label, writer->out);
  annot_print_clean_line (writer->out, text);
}

static const char *
path_of (const struct annot_position *position)
{
  const char *path = annot_path_of (position);
  return *path ? path : UNKNOWN;
}

/* A name that starts with a bracket would be taken for an id.  */
static void
write_path (const struct writer *writer, const char *label, const char *path)
{
  fputs (label, writer->out);
  write_text (writer, *path == '(' ? "./" : "", path);
}

static void
write_function (struct writer *writer, const char *label,
                const struct annot_node *node)
{
  fprintf (writer->out, "%s(%zu)", label, node->id);
  if (writer->is_named[node->id])
    fputc ('\n', writer->out);
  else
    write_text (writer, " ", *node->function ? node->function : UNKNOWN);
  writer->is_named[node->id] = true;
}

static void
enter_file (struct writer *writer, const struct annot_position *position)
{
  if (strcmp (path_of (position), writer->path) == 0)
    return;
  writer->path = path_of (position);
  write_path (writer, "fi=", writer->path);
}

/* Rounding the running sums makes the lines add up to the totals.  */
static void
write_row (struct writer *writer, const struct annot_row *row)
{
  enter_file (writer, &row->position);
  write_number (writer, "", row->position.line);
  for (size_t i = 0; i < writer->n_events; i++)
    {
      uint64_t *sum = &writer->so_far[writer->events[i]];
      uint64_t before = rounded (writer, *sum);
      *sum += row->counts[writer->events[i]];
      write_number (writer, " ", rounded (writer, *sum) - before);
    }
  fputc ('\n', writer->out);
}

static void
write_arc (struct writer *writer, const struct annot_arc *arc)
{
  const struct annot_position *target = &arc->callee->position;
  const struct annot_position *from
      = arc->site ? &arc->site->position : &arc->caller->position;
  enter_file (writer, from);
  if (strcmp (path_of (target), writer->path) != 0)
    write_path (writer, "cfi=", path_of (target));
  write_function (writer, "cfn=", arc->callee);

  /* Samples do not count calls, and an average may round to none.  But after
     "calls=0", a reader would take the costs for the caller's own.  */
  uint64_t calls = rounded (writer, arc->calls);
  write_number (writer, "calls=", calls ? calls : 1);
  write_number (writer, " ", target->line);
  write_number (writer, "\n", from->line);
  for (size_t i = 0; i < writer->n_events; i++)
    write_number (writer, " ",
                  rounded (writer, annot_arc_cost (writer->results, arc,
                                                   writer->events[i])));
  fputc ('\n', writer->out);
}

static void
write_node (struct writer *writer, const struct annot_node *node)
{
  writer->path = path_of (&node->position);
  write_path (writer, "\nfl=", writer->path);
  write_function (writer, "fn=", node);
  for (const struct annot_node_row *link = node->rows; link; link = link->next)
    write_row (writer, link->row);
  for (const struct annot_arc *arc = node->arcs; arc; arc = arc->next)
    write_arc (writer, arc);
}

static void
write_sums (const struct writer *writer, const char *label,
            const uint64_t *counts)
{
  fputs (label, writer->out);
  for (size_t i = 0; i < writer->n_events; i++)
    write_number (writer, " ", rounded (writer, counts[writer->events[i]]));
  fputc ('\n', writer->out);
}

static void
write_header (const struct writer *writer)
{
  const struct annot_results *results = writer->results;
  fprintf (writer->out,
           "# callgrind format\nversion: 1\ncreator: annot " ANNOT_VERSION "\n"
           "desc: Runs: %.15g%s\n",
           results->runs, results->per_run ? ", averaged" : "");
  if (results->machine)
    write_text (writer, "desc: Machine: ", results->machine);
  if (results->incomplete)
    write_text (writer, "desc: Incomplete: ", results->incomplete);
  fputs ("positions: line\nevents:", writer->out);
  for (size_t i = 0; i < writer->n_events; i++)
    fprintf (writer->out, " %s", annot_keys[writer->events[i]].name);
  write_sums (writer, "\nsummary:", results->totals.counts);
}

void
annot_report_callgrind (FILE *out, const struct annot_results *results,
                        const struct annot_view *view __attribute__ ((unused)))
{
  const struct annot_node *graph = annot_call_graph (results);
  size_t n_ids = 1;
  for (const struct annot_node *node = graph; node; node = node->next)
    n_ids++;
  struct writer writer
      = { .out = out,
          .results = results,
          .is_named = ANNOT_NEW (results->arena, bool, n_ids) };
  memset (writer.is_named, false, n_ids);
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (annot_is_measured (results, key))
      writer.events[writer.n_events++] = key;

  write_header (&writer);
  for (const struct annot_node *node = graph; node; node = node->next)
    if (node->rows || node->arcs)
      write_node (&writer, node);
  write_sums (&writer, "\ntotals:", writer.so_far);
}
