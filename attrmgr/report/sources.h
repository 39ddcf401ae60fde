/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The text of the source files, each read at most once.  */
#ifndef ANNOT_REPORT_SOURCES_H
#define ANNOT_REPORT_SOURCES_H

#include "analysis/sites.h"

struct annot_source_file;

/* Set ARENA and zero the rest.  */
struct annot_sources
{
  struct annot_arena *arena;
  struct annot_source_file *files;
};

/* The line at POSITION, without its ending, or null.  If the file is no longer
   where it was compiled, it is sought from the current directory.  */
const char *annot_source_line (struct annot_sources *sources,
                               const struct annot_position *position);

#endif
