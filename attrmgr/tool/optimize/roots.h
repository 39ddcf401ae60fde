/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where a project keeps its compiled files.  */
#ifndef ANNOT_TOOL_OPTIMIZE_ROOTS_H
#define ANNOT_TOOL_OPTIMIZE_ROOTS_H

#include <stdbool.h>
#include <stddef.h>

/* Folders and files, by their real paths, and then a null.  Zero it first.  */
struct roots
{
  char **paths;
  size_t count;
};

/* Add PATH, if it exists.  */
void add_root (struct roots *roots, const char *path);

/* Add PATH, if it is a folder with a makefile or its like.  */
void add_build_folder (struct roots *roots, const char *path);

/* Add the folders where the shell command BUILD is likely to have worked before
   we came.  */
void guess_roots (struct roots *roots, const char *build);

/* Whether FOLDER holds much besides one project, as a home or /tmp does.  Its
   subfolders are then no part of that root.  */
bool is_shared (const char *folder);

#endif
