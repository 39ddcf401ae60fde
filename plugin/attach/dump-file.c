/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The dump file, which every compiler of a build may write to at once.  */

#include "attach/dump-file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char heading_start[] = ANNOT_DUMP_HEADING "\t";

/* Take (F_WRLCK) or give up (F_UNLCK) our turn at FD.  This works on pipes and
   terminals too.  Where there are no locks, writing anyway is the best we can
   do.  */
static void
set_lock (int fd, short type)
{
  struct flock whole = { .l_type = type, .l_whence = SEEK_SET };
  while (fcntl (fd, F_SETLKW, &whole) != 0 && errno == EINTR)
    continue;
}

static bool
write_all (int fd, const char *text, size_t length, struct annot_error *error)
{
  while (length > 0)
    {
      ssize_t written = TEMP_FAILURE_RETRY (write (fd, text, length));
      if (written < 0)
        return annot_fail_system (error, "write the dump");
      text += written;
      length -= written;
    }
  return true;
}

/* The first line from FROM, itself the start of one, that begins with the
   LENGTH bytes at PREFIX; or END.  */
static char *
find_line (char *from, char *end, const char *prefix, size_t length)
{
  for (char *hit = from; (hit = memmem (hit, end - hit, prefix, length)); hit++)
    if (hit == from || hit[-1] == '\n')
      return hit;
  return end;
}

/* Close up the SIZE bytes at DUMP over the section that starts like SECTION,
   if there is one, and return the size that is left.  */
static size_t
remove_section (char *dump, size_t size, const char *section)
{
  char *end = dump + size;
  size_t heading_length = strcspn (section, "\n") + 1;
  char *old = find_line (dump, end, section, heading_length);
  if (old == end)
    return size;
  char *next = find_line (old + heading_length, end, heading_start,
                          strlen (heading_start));
  memmove (old, next, end - next);
  return size - (next - old);
}

/* Remove from the file FD the earlier version of SECTION.  */
static bool
make_way (int fd, const char *section, struct annot_error *error)
{
  struct stat status;
  if (fstat (fd, &status) != 0)
    return annot_fail_system (error, "read the dump");
  if (!S_ISREG (status.st_mode) || status.st_size == 0)
    return true;

  size_t size = status.st_size;
  char *dump = mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  if (dump == MAP_FAILED)
    return annot_fail_system (error, "read the dump");
  bool is_dump = strncmp (dump, heading_start, strlen (heading_start)) == 0;
  size_t kept = is_dump ? remove_section (dump, size, section) : size;
  munmap (dump, size);

  if (!is_dump)
    return annot_fail (error, "this is not a dump; remove it or name another "
                              "file in dump=");
  if (kept < size && ftruncate (fd, (off_t)kept) != 0)
    return annot_fail_system (error, "write the dump");
  return true;
}

bool
annot_write_dump (const char *path, const char *section, size_t length,
                  struct annot_error *error)
{
  bool is_file = strcmp (path, "-") != 0;
  int fd = is_file ? open (path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)
                   : STDERR_FILENO;
  if (fd < 0)
    return annot_fail_system (error, "open the dump");

  set_lock (fd, F_WRLCK);
  bool written = (!is_file || make_way (fd, section, error))
                 && write_all (fd, section, length, error);
  set_lock (fd, F_UNLCK);

  if (is_file && close (fd) != 0 && written)
    return annot_fail_system (error, "write the dump");
  return written;
}
