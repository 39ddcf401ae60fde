/* SPDX-License-Identifier: MIT */
#include "core/deposit.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/header.h"
#include "core/lock.h"
#include "core/merge.h"
#include "core/reader.h"
#include "core/replace.h"
#include "core/writer.h"

enum step
{
  STEP_DONE,
  STEP_FAILED,
  STEP_AGAIN
};

/* Read SUM from FD and add PROFILE to it, or give the REASON why not.  */
static bool
add_to_earlier (struct annot_profile *sum, int fd,
                const struct annot_profile *profile, struct annot_error *reason)
{
  if (!annot_read_fd (sum, fd, reason))
    {
      if (reason->system)
        return false;
      struct annot_error damage = *reason;
      return annot_fail (reason, "line %" PRIu64 ": %s", damage.line,
                         damage.message);
    }
  if (!annot_header_text (sum, ANNOT_KEY_MACHINE))
    return annot_fail (reason, "it was not written by a probed program");
  const char *module = annot_header_other_build (sum, profile);
  if (module)
    return annot_fail (reason, "it is of another build of '%s'", module);
  return annot_merge (sum, profile, reason);
}

/* Only the holder of PATH's lock takes the names PATH.N.  */
static bool
move_aside (const char *path, const char **moved_to, struct annot_arena *arena,
            struct annot_error *error)
{
  char *name = ANNOT_NEW (arena, char, strlen (path) + 1 + ANNOT_NUMBER_BYTES);
  if (!name)
    return annot_fail_memory (error);
  char *end = stpcpy (stpcpy (name, path), ".");
  uint64_t number = 1;
  struct stat status;
  do
    annot_format_count (end, number++);
  while (lstat (name, &status) == 0);

  if (rename (path, name) != 0)
    return annot_fail_system (error, "move the earlier file aside");
  *moved_to = name;
  return true;
}

/* FD is PATH, locked.  */
static enum step
try_deposit (struct annot_profile *profile, int fd, bool is_empty,
             const char *path, struct annot_deposit_outcome *outcome,
             struct annot_error *error)
{
  if (is_empty)
    {
      if (annot_write_file (profile, path, error))
        return STEP_DONE;
      unlink (path);
      return STEP_FAILED;
    }

  struct annot_profile sum = { .arena = profile->arena };
  if (add_to_earlier (&sum, fd, profile, error))
    return annot_write_file (&sum, path, error) ? STEP_DONE : STEP_FAILED;
  if (error->system)
    return STEP_FAILED;
  outcome->reason = *error;
  return move_aside (path, &outcome->moved_to, profile->arena, error)
             ? STEP_AGAIN
             : STEP_FAILED;
}

bool
annot_deposit (struct annot_profile *profile, const char *path,
               struct annot_deposit_outcome *outcome, struct annot_error *error)
{
  outcome->moved_to = NULL;
  struct annot_target target;
  if (!annot_profile_settle (profile, error)
      || !annot_find_target (&target, path, profile->arena, error))
    return false;
  if (target.is_stream)
    return annot_write_file (profile, target.path, error);

  struct stat status;
  const char *heir = annot_stands_in_for (target.path, profile->arena);
  int fd = heir ? annot_lock_existing_file (target.path, &status, error) : -1;
  if (heir && fd < 0 && error->system == ENOENT)
    target.path = heir;

  for (;; fd = -1)
    {
      if (fd < 0 && (fd = annot_lock_file (target.path, &status, error)) < 0)
        return false;
      enum step step = try_deposit (profile, fd, status.st_size == 0,
                                    target.path, outcome, error);
      annot_unlock_file (fd);
      if (step != STEP_AGAIN)
        return step == STEP_DONE;
    }
}
