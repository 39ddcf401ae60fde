/* SPDX-License-Identifier: MIT */
/* The lock is on the file itself, so there is no lock file to leave behind.
   Its holder ends by renaming something over the file, or the file away, and
   so whoever gets the lock next must check that the name still leads to what
   it has locked, and otherwise start again.  */
#include "core/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static bool
leads_to (const char *path, const struct stat *status)
{
  struct stat named;
  return stat (path, &named) == 0 && named.st_dev == status->st_dev
         && named.st_ino == status->st_ino;
}

static int
lock (const char *path, int flags, struct stat *status,
      struct annot_error *error)
{
  for (;;)
    {
      int fd = open (path, O_RDWR | O_CLOEXEC | flags, 0666);
      if (fd < 0)
        {
          annot_fail_system (error, "open");
          return -1;
        }
      bool is_locked = flock (fd, LOCK_EX) == 0 && fstat (fd, status) == 0;
      if (is_locked && leads_to (path, status))
        return fd;
      if (!is_locked && errno != EINTR && errno != ESTALE)
        {
          annot_fail_system (error, "lock");
          annot_unlock_file (fd);
          return -1;
        }
      annot_unlock_file (fd);
    }
}

int
annot_lock_file (const char *path, struct stat *status,
                 struct annot_error *error)
{
  return lock (path, O_CREAT, status, error);
}

int
annot_lock_existing_file (const char *path, struct stat *status,
                          struct annot_error *error)
{
  return lock (path, 0, status, error);
}

void
annot_unlock_file (int fd)
{
  /* Closing is not enough if another thread has forked meanwhile.  */
  flock (fd, LOCK_UN);
  close (fd);
}
