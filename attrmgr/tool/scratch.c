/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/libiberty.h>

#include "tool/messages.h"

#define OPEN_FOLDERS 8

static char *folder;

char *
scratch_path (const char *name)
{
  if (!folder)
    {
      char *pattern = concat (choose_tmpdir (), "annot-XXXXXX", NULL);
      if (!mkdtemp (pattern))
        fatal_system (pattern, "create");
      folder = lrealpath (pattern);
      free (pattern);
      atexit (remove_scratch);
    }
  return concat (folder, "/", name, NULL);
}

char *
scratch_folder (const char *name)
{
  char *path = scratch_path (name);
  if (mkdir (path, S_IRWXU) != 0 && errno != EEXIST)
    fatal_system (path, "create");
  return path;
}

bool
is_scratch (const char *path)
{
  return folder && strcmp (path, folder) == 0;
}

static int
remove_entry (const char *path, const struct stat *status ATTRIBUTE_UNUSED,
              int kind ATTRIBUTE_UNUSED, struct FTW *place ATTRIBUTE_UNUSED)
{
  remove (path);
  return 0;
}

void
remove_scratch (void)
{
  if (folder)
    nftw (folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  folder = NULL;
}
