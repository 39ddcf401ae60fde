/* SPDX-License-Identifier: MIT */
/* Taking turns at a file that each holder replaces or renames.  */
#ifndef ANNOT_CORE_LOCK_H
#define ANNOT_CORE_LOCK_H

#include <sys/stat.h>

#include "core/error.h"

/* Open the file at PATH, which is created empty if need be, wait for its lock,
   and describe it in STATUS.  Return the descriptor, or -1.  */
int annot_lock_file (const char *path, struct stat *status,
                     struct annot_error *error);

/* The same, but fail with ENOENT if there is no file when the turn comes.  */
int annot_lock_existing_file (const char *path, struct stat *status,
                              struct annot_error *error);

/* End the turn, and close FD.  */
void annot_unlock_file (int fd);

#endif
