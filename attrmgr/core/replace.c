/* SPDX-License-Identifier: MIT */
#include "core/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/number.h"

/* As many as Linux follows.  */
#define MAX_LINKS 40

static const char temporary_prefix[] = ".annot-";

/* In the name of a stand-in, what follows the number and precedes the name of
   its target.  */
static const char stand_in_mark[] = "-for-";

static const char *
last_name (const char *path)
{
  const char *slash = strrchr (path, '/');
  return slash ? slash + 1 : path;
}

/* The directory of PATH, with its slash, followed by EXTRA bytes of room that
   start at *END.  */
static char *
copy_directory (const char *path, size_t extra, char **end,
                struct annot_arena *arena)
{
  size_t length = (size_t)(last_name (path) - path);
  char *copy = ANNOT_NEW (arena, char, length + extra);
  if (copy)
    *end = mempcpy (copy, path, length);
  return copy;
}

static bool
names_descriptor (const char *path)
{
  return strncmp (path, "/proc/self/fd/", strlen ("/proc/self/fd/")) == 0
         || strncmp (path, "/dev/fd/", strlen ("/dev/fd/")) == 0;
}

/* realpath will not do: it allocates, and refuses a link to a file that is
   yet to be written.  */
bool
annot_find_target (struct annot_target *target, const char *path,
                   struct annot_arena *arena, struct annot_error *error)
{
  for (int links = 0; links < MAX_LINKS; links++)
    {
      *target = (struct annot_target){ path, names_descriptor (path) };
      struct stat status;
      if (target->is_stream || lstat (path, &status) != 0)
        return true;
      if (!S_ISLNK (status.st_mode))
        {
          target->is_stream = !S_ISREG (status.st_mode);
          return true;
        }

      char *link;
      char *joined = copy_directory (path, PATH_MAX + 1, &link, arena);
      if (!joined)
        return annot_fail_memory (error);
      ssize_t length = readlink (path, link, PATH_MAX);
      if (length < 0)
        return annot_fail_system (error, "follow the link");
      link[length] = '\0';
      path = *link == '/' ? link : joined;
    }
  errno = ELOOP;
  return annot_fail_system (error, "follow the link");
}

/* A pipe that nobody reads is an error here, not a reason to wait.  */
static bool
open_stream (struct annot_replacement *replacement, struct annot_error *error)
{
  replacement->fd
      = open (replacement->target.path,
              O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (replacement->fd < 0)
    return annot_fail_system (error, "open");
  fcntl (replacement->fd, F_SETFL, O_APPEND);
  return true;
}

/* mkstemp will not do: it ignores the umask, which cannot be read safely.  */
static bool
open_temporary (struct annot_replacement *replacement,
                struct annot_arena *arena, struct annot_error *error)
{
  char *end;
  replacement->temporary = copy_directory (
      replacement->target.path, sizeof temporary_prefix + ANNOT_NUMBER_BYTES,
      &end, arena);
  if (!replacement->temporary)
    return annot_fail_memory (error);
  end = stpcpy (end, temporary_prefix);

  uint64_t number = (uint64_t)getpid ();
  do
    {
      annot_format_count (end, number++);
      replacement->fd = open (replacement->temporary,
                              O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
  while (replacement->fd < 0 && errno == EEXIST);
  if (replacement->fd < 0)
    return annot_fail_system (error, "create");

  struct stat old;
  if (stat (replacement->target.path, &old) == 0)
    fchmod (replacement->fd, old.st_mode & ACCESSPERMS);
  return true;
}

bool
annot_replace_begin (struct annot_replacement *replacement, const char *path,
                     struct annot_arena *arena, struct annot_error *error)
{
  replacement->temporary = NULL;
  if (!annot_find_target (&replacement->target, path, arena, error))
    return false;
  return replacement->target.is_stream
             ? open_stream (replacement, error)
             : open_temporary (replacement, arena, error);
}

void
annot_replace_share (struct annot_replacement *replacement,
                     struct annot_arena *arena)
{
  const char *old = replacement->temporary;
  const char *target = last_name (replacement->target.path);
  char *name
      = old ? ANNOT_NEW (arena, char,
                         strlen (old) + sizeof stand_in_mark + strlen (target))
            : NULL;
  if (!name)
    return;
  stpcpy (stpcpy (stpcpy (name, old), stand_in_mark), target);
  if (rename (old, name) == 0)
    replacement->temporary = name;
}

const char *
annot_stands_in_for (const char *path, struct annot_arena *arena)
{
  const char *name = last_name (path), *mark = strstr (name, stand_in_mark);
  if (!mark || strncmp (name, temporary_prefix, strlen (temporary_prefix)) != 0)
    return NULL;
  char *end, *target = copy_directory (path, strlen (mark), &end, arena);
  if (target)
    stpcpy (end, mark + strlen (stand_in_mark));
  return target;
}

bool
annot_replace_commit (struct annot_replacement *replacement,
                      struct annot_error *error)
{
  const char *temporary = replacement->temporary;
  if (close (replacement->fd) == 0
      && (!temporary || rename (temporary, replacement->target.path) == 0))
    return true;

  annot_fail_system (error, "write");
  if (temporary)
    unlink (temporary);
  return false;
}

void
annot_replace_cancel (struct annot_replacement *replacement)
{
  close (replacement->fd);
  if (replacement->temporary)
    unlink (replacement->temporary);
}
