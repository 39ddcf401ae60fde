/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A private folder under $TMPDIR, which is removed when we exit.  */
#ifndef ANNOT_TOOL_SCRATCH_H
#define ANNOT_TOOL_SCRATCH_H

#include <stdbool.h>

/* The absolute path, to be freed, of NAME in that folder.  The first call makes
   the folder, or exits.  */
char *scratch_path (const char *name);

/* Likewise, and make NAME a folder.  */
char *scratch_folder (const char *name);

/* Whether PATH is that folder.  */
bool is_scratch (const char *path);

/* For an end that is not by exit.  */
void remove_scratch (void);

#endif
