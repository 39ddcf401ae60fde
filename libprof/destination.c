/* SPDX-License-Identifier: MIT */
/* Where the profile goes, and saying so when it cannot.  */

#include "destination.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/fsuid.h>
#include <sys/uio.h>
#include <unistd.h>

#include "core/deposit.h"
#include "core/file-name.h"

/* Written at the start and in a new child, when there is no other reader.  */
static char pattern[PATH_MAX];
static char path[2 * PATH_MAX];
static char *name_in_path; /* After the working directory.  */

static const char *
file (void)
{
  return *name_in_path == '/' ? name_in_path : path;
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
  (void)!writev (STDERR_FILENO, pieces, count);
}

bool
annot_destination_start (void)
{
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

/* A failed write raises the blocked signal NUMBER, which must not reach the
   program unless it was among those PENDING beforehand.  */
static void
take_back (int number, const sigset_t *pending)
{
  sigset_t only;
  sigemptyset (&only);
  sigaddset (&only, number);
  if (!sigismember (pending, number))
    sigtimedwait (&only, NULL, &(struct timespec){ 0 });
}

void
annot_destination_write (struct annot_profile *profile)
{
  struct annot_deposit_outcome outcome;
  struct annot_error error;
  sigset_t pending;
  sigpending (&pending);

  /* A set-uid program writes only where its user could.  */
  uid_t user = getauxval (AT_SECURE) ? setfsuid (getuid ()) : 0;
  gid_t group = getauxval (AT_SECURE) ? setfsgid (getgid ()) : 0;
  bool written = annot_deposit (profile, file (), &outcome, &error);
  if (getauxval (AT_SECURE))
    {
      setfsuid (user);
      setfsgid (group);
    }

  if (outcome.moved_to)
    annot_warn (file (), ": ", outcome.reason.message, "; moved it to ",
                outcome.moved_to, NULL);
  if (!written)
    annot_warn ("no profile: ", file (), ": ", error.message, NULL);
  take_back (SIGPIPE, &pending);
  take_back (SIGXFSZ, &pending);
}
