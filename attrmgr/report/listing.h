/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Source text beside the counts of its lines, in whole or in excerpts.  */
#ifndef ANNOT_REPORT_LISTING_H
#define ANNOT_REPORT_LISTING_H

#include "analysis/results/results.h"
#include "report/sources.h"

#define ANNOT_CHANGED_NOTICE                                                   \
  "This file has changed since it was profiled, so counts may be beside the "  \
  "wrong lines."

/* For a context that takes in the whole file.  */
#define ANNOT_WHOLE_FILE UINT64_MAX

/* A line that has counts, or an inlined call, or that starts a function.  */
struct annot_counted_line
{
  const struct annot_position *position;
  const struct annot_row *row; /* Null if it has no code of its own.  */

  /* The cost of the code inlined at it, and for a line of the user's, of the
     system's code that it calls.  */
  long double inlined_cost;

  bool is_wanted; /* In an excerpt.  At first, if it has a notable cost.  */
};

/* In the order of file and number.  */
struct annot_counted_lines
{
  struct annot_counted_line *items;
  size_t count;
};

struct annot_counted_file
{
  const struct annot_position *position; /* Somewhere in it.  */
  struct annot_counted_lines lines;
  long double cost;
  bool has_inlined_cost;
};

/* Costliest first, but with the user's own before the system's headers.  */
struct annot_counted_files
{
  struct annot_counted_file *items;
  size_t count;
};

/* These live in the arena of RESULTS, and the files point into the lines.  */
struct annot_counted_lines
annot_count_lines (const struct annot_results *results);
struct annot_counted_files
annot_count_files (const struct annot_results *results,
                   struct annot_counted_lines all);

/* The line of ALL at POSITION, or null.  */
struct annot_counted_line *
annot_line_at (struct annot_counted_lines all,
               const struct annot_position *position);

bool annot_any_is_wanted (struct annot_counted_lines lines);

/* A walk over the lines of SOURCE that are within CONTEXT of a wanted one in
   FILE.  Set those three and zero the rest.  */
struct annot_listing
{
  const struct annot_source_file *source;
  const struct annot_counted_file *file;
  uint64_t context;

  /* The current line.  SOURCE may lack it, and it may have no counts.  */
  uint64_t number;
  const char *text;
  const struct annot_counted_line *counted;
  bool follows_gap;

  size_t next_counted, next_wanted;
  uint64_t excerpt_end;
};

/* Go on to the next line, unless there is none.  */
bool annot_next_line (struct annot_listing *listing);

#endif
