/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The options --program and --thread.  */
#ifndef ANNOT_TOOL_COMMON_SELECTION_H
#define ANNOT_TOOL_COMMON_SELECTION_H

#include "format/threads.h"
#include "tool/common/options.h"
#include "tool/common/strings.h"

/* The table of the two options, which fill SELECTION, and then of MORE, which
   may be null.  */
const struct command_option *
selection_options (struct annot_thread_filter *selection,
                   const struct command_option *more);

static inline bool
is_selective (const struct annot_thread_filter *selection)
{
  return (selection->programs && *selection->programs)
         || (selection->threads && *selection->threads);
}

/* Null if SELECTION has one of LABELS.  Otherwise a message that says which
   names there are.  */
char *explain_mismatch (const struct annot_thread_filter *selection,
                        const struct strings *labels);

/* Add SELECTION to ANNOT_OPTIONS, and exit if those are wrong.  Return null if
   they select all.  Otherwise return a new file, in which probed programs are
   to give their labels once ANNOT_LABELS_VARIABLE names it.  */
char *export_selection (const struct annot_thread_filter *selection);

/* After the run, explain_mismatch for ANNOT_OPTIONS and that file of LABELS.
   Null also if LABELS is, or if nothing probed has run.  */
char *explain_empty_run (const char *labels);

#endif
