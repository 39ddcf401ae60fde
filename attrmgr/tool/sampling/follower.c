/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/sampling/follower.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tool/common/messages.h"
#include "tool/sampling/relay.h"

#define PAUSE_MICROSECONDS 10000

/* This is 1.5 seconds of computing.  Nearly 500 of these samples are not the
   booster's.  */
#define LONG_RUN_SAMPLES 2300

/* What a sample takes, apart from its stack.  */
#define SAMPLE_BYTES 250

static void *
feed_script (void *argument)
{
  struct follower *follower = argument;
  int fd = fileno (follower->file);
  char buffer[RELAY_BYTES];
  for (off_t done = 0;;)
    {
      bool is_last = follower->is_complete;
      ssize_t length = pread (fd, buffer, sizeof buffer, done);
      if (length > 0)
        length = (ssize_t)relay_records (buffer, (size_t)length, done == 0,
                                         follower->pipe);
      if (length > 0)
        {
          done += length;
          fallocate (fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, done);
        }
      else if (is_last)
        break;
      else
        usleep (PAUSE_MICROSECONDS);
    }
  fclose (follower->pipe);
  return NULL;
}

static bool
proves_long (const struct follower *follower)
{
  struct stat status;
  off_t long_run_bytes
      = (off_t)LONG_RUN_SAMPLES * (SAMPLE_BYTES + follower->plan->stack_bytes);
  while (!follower->is_complete && fstat (fileno (follower->file), &status) == 0
         && status.st_size < long_run_bytes)
    usleep (PAUSE_MICROSECONDS);
  return !follower->is_complete;
}

static void *
read_script (void *argument)
{
  struct follower *follower = argument;
  if (follower->plan->booster && proves_long (follower))
    {
      dprintf (follower->control[1], "disable " ANNOT_BOOSTER "\n");
      follower->recording->ignored_event = ANNOT_BOOSTER;
    }
  follower->is_read = read_perf_script (follower->recording, &follower->script);
  return NULL;
}

int
start_following (struct follower *follower, struct annot_recording *recording,
                 const struct annot_event_plan *plan)
{
  *follower = (struct follower){ .recording = recording,
                                 .file = private_temporary_file (),
                                 .plan = plan };
  int ends[2];
  if (pipe2 (follower->control, O_CLOEXEC) != 0 || pipe2 (ends, O_CLOEXEC) != 0
      || !(follower->pipe = fdopen (ends[1], "w")))
    fatal_system (NULL, "make a pipe");
  setbuf (follower->pipe, NULL);
  follower->script = start_perf_script (ends[0]);
  close (ends[0]);

  sigset_t all, old;
  sigfillset (&all);
  pthread_sigmask (SIG_BLOCK, &all, &old);
  if ((errno = pthread_create (&follower->feeder, NULL, feed_script, follower))
      || (errno
          = pthread_create (&follower->reader, NULL, read_script, follower)))
    fatal_system (NULL, "start a thread");
  pthread_sigmask (SIG_SETMASK, &old, NULL);
  return fileno (follower->file);
}

bool
finish_following (struct follower *follower)
{
  follower->is_complete = true;
  pthread_join (follower->feeder, NULL);
  pthread_join (follower->reader, NULL);
  fclose (follower->file);
  close (follower->control[0]);
  close (follower->control[1]);
  return follower->is_read;
}
