/* SPDX-License-Identifier: MIT */
#include "base/folder.h"

#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

const char *
annot_last_name (const char *path)
{
  const char *slash = strrchr (path, '/');
  return slash ? slash + 1 : path;
}

char *
annot_path_beside (const char *path, const char *name, size_t extra,
                   struct annot_arena *arena)
{
  size_t length = (size_t)(annot_last_name (path) - path);
  char *result = ANNOT_NEW (arena, char, length + strlen (name) + extra + 1);
  if (result)
    stpcpy (mempcpy (result, path, length), name);
  return result;
}

bool
annot_folder_open (struct annot_folder *folder, const char *path,
                   struct annot_arena *arena)
{
  const char *here = annot_path_beside (path, ".", 0, arena);
  folder->fd = here ? open (here, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
  folder->next = folder->end = 0;
  return folder->fd >= 0;
}

const char *
annot_folder_next (struct annot_folder *folder)
{
  if (folder->next == folder->end)
    {
      ssize_t bytes = syscall (SYS_getdents64, folder->fd, folder->entries,
                               sizeof folder->entries);
      if (bytes <= 0)
        {
          close (folder->fd);
          return NULL;
        }
      folder->next = 0;
      folder->end = (size_t)bytes;
    }
  const struct dirent64 *entry
      = (const struct dirent64 *)(folder->entries + folder->next);
  folder->next += entry->d_reclen;
  return entry->d_name;
}

char *
annot_read_start (int folder, const char *name, char *text, size_t size)
{
  int file = openat (folder, name, O_RDONLY | O_CLOEXEC);
  ssize_t length = file < 0 ? 0 : read (file, text, size - 1);
  if (file >= 0)
    close (file);
  text[length > 0 ? length : 0] = '\0';
  return text;
}
