/* SPDX-License-Identifier: MIT */
/* Where the profile goes, and saying so when it cannot.  */

#include "saving/destination.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/fsuid.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "storage/deposit.h"
#include "storage/file-name.h"

/* Written at the start and in a new child, when there is no other reader.  */
static char pattern[PATH_MAX];
static char path[2 * PATH_MAX];
static char *name_in_path; /* After the working directory.  */

/* Who started the program, which may later make itself wholly root.  */
static uid_t first_user;
static gid_t first_group;

/* Only the saving thread touches this.  */
static bool has_failed;

static const char *
file (void)
{
  return *name_in_path == '/' ? name_in_path : path;
}

/* A failed write raises a signal, which is blocked for now.  It must not reach
   the program, unless it was among those PENDING beforehand.  */
static void
take_back_signals (const sigset_t *pending)
{
  static const int numbers[] = { SIGPIPE, SIGXFSZ };
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    {
      sigset_t only;
      sigemptyset (&only);
      sigaddset (&only, numbers[i]);
      if (!sigismember (pending, numbers[i]))
        syscall (SYS_rt_sigtimedwait, &only, NULL, &(struct timespec){ 0 },
                 sizeof (uint64_t));
    }
}

void
annot_warn (const char *first, ...)
{
  enum
  {
    MAX_PIECES = 12
  };
  static char prefix[] = "annot: warning: ", newline[] = "\n";
  struct iovec pieces[MAX_PIECES + 1] = { { prefix, sizeof prefix - 1 } };
  int count = 1;

  va_list rest;
  va_start (rest, first);
  for (const char *text = first; text && count < MAX_PIECES;
       text = va_arg (rest, const char *))
    pieces[count++] = (struct iovec){ (char *)text, strlen (text) };
  va_end (rest);
  pieces[count++] = (struct iovec){ newline, 1 };

  /* The C library's call would be a point of cancellation.  */
  sigset_t pending;
  sigpending (&pending);
  syscall (SYS_writev, STDERR_FILENO, pieces, count);
  take_back_signals (&pending);
}

bool
annot_destination_start (void)
{
  first_user = getuid ();
  first_group = getgid ();
  name_in_path
      = getcwd (path, PATH_MAX - 1) ? stpcpy (strchr (path, '\0'), "/") : path;

  const char *given = secure_getenv ("ANNOT_FILE");
  if (!given || !*given)
    {
      stpcpy (stpncpy (name_in_path, program_invocation_short_name, NAME_MAX),
              ".annot");
      return true;
    }

  struct annot_error error;
  if (!annot_expand_file_name (given, name_in_path, PATH_MAX, &error))
    {
      annot_warn ("no profile: ANNOT_FILE: ", error.message, NULL);
      return false;
    }
  stpncpy (pattern, given, sizeof pattern - 1);
  return true;
}

void
annot_destination_after_fork (void)
{
  /* If the program has unset a variable of the pattern, the parent's file
     will do.  */
  static char name[PATH_MAX];
  struct annot_error error;
  if (*pattern && annot_expand_file_name (pattern, name, sizeof name, &error))
    stpcpy (name_in_path, name);
}

/* The path of the file, from the working directory if it lies below that.  A
   process that has given up root may be able to write there, yet not to pass
   through the folders above.  */
static const char *
nearby_path (void)
{
  static char here[PATH_MAX];
  const char *full = file ();
  size_t length
      = syscall (SYS_getcwd, here, sizeof here) > 0 ? strlen (here) : 0;
  return length && strncmp (full, here, length) == 0 && full[length] == '/'
             ? full + length + strspn (full + length, "/")
             : full;
}

/* A program may be ending because it has used up its descriptors.  */
static bool
deposit (struct annot_profile *profile, struct annot_deposit_outcome *outcome,
         struct annot_error *error)
{
  struct rlimit limit;
  if (annot_deposit (profile, file (), outcome, error))
    return true;
  if (error->system == EACCES && !outcome->moved_to)
    return annot_deposit (profile, nearby_path (), outcome, error);
  if (error->system != EMFILE || outcome->moved_to
      || getrlimit (RLIMIT_NOFILE, &limit) != 0)
    return false;

  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
  bool written = annot_deposit (profile, file (), outcome, error);
  setrlimit (RLIMIT_NOFILE, &limit);
  return written;
}

bool
annot_destination_write (struct annot_profile *profile)
{
  struct annot_deposit_outcome outcome;
  struct annot_error error;
  sigset_t pending;
  sigpending (&pending);

  /* A set-uid program writes only where its user could.  */
  uid_t user = getauxval (AT_SECURE) ? setfsuid (first_user) : 0;
  gid_t group = getauxval (AT_SECURE) ? setfsgid (first_group) : 0;
  bool written = deposit (profile, &outcome, &error);
  if (getauxval (AT_SECURE))
    {
      setfsuid (user);
      setfsgid (group);
    }

  if (outcome.moved_to)
    annot_warn (
        file (), outcome.was_fragment ? ": a fragment does not fit: " : ": ",
        outcome.reason.message, "; moved it to ", outcome.moved_to, NULL);
  if (!written && !has_failed)
    annot_warn ("no profile: ", file (), ": ", error.message, NULL);
  has_failed |= !written;
  take_back_signals (&pending);
  return written;
}
