/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The text of the source files, each read at most once.  */
#ifndef ANNOT_REPORT_SOURCES_H
#define ANNOT_REPORT_SOURCES_H

#include "analysis/sites/sites.h"

/* What stands in for a line of a file that has changed.  */
#define ANNOT_CHANGED_NOTE "(the file has changed since it was profiled)"

struct annot_source_file
{
  const char **lines; /* Without their endings; null if it was not found.  */
  size_t n_lines;
  bool has_changed; /* Its code is known to differ from what was profiled.  */

  const char *profiled_path;
  struct annot_source_file *next;
};

/* Set PROFILE and zero the rest.  The files live in its arena.  */
struct annot_sources
{
  const struct annot_profile *profile;
  struct annot_source_file *files;
};

/* The file of POSITION.  If it is no longer where it was compiled, or has
   changed there, it is sought from the current directory.  */
const struct annot_source_file *
annot_find_source (struct annot_sources *sources,
                   const struct annot_position *position);

/* Take the file at PATH to be that of POSITION.  */
const struct annot_source_file *
annot_read_source (struct annot_sources *sources,
                   const struct annot_position *position, const char *path);

/* The text of LINE, counted from 1, or null.  */
const char *annot_source_line (const struct annot_source_file *file,
                               uint64_t line);

/* The byte of TEXT at COLUMN as GCC counts them, or null if no code is there.
 */
const char *annot_at_column (const char *text, uint64_t column);

#endif
