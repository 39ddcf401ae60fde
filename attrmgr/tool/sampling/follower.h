/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reading a recording while perf is still making it:

     perf record > file, a thread that follows it | perf script | a thread

   So the profile is ready when the program ends, and the samples' copies of the
   stack never fill a disk.  With a pipe for the file, perf would lose samples
   whenever a reader stopped to load debug information.

   If the run proves long, perf is told to stop the booster of perf/events.h,
   and what that took is dropped, so that the samples stay evenly spread.  */
#ifndef ANNOT_TOOL_SAMPLING_FOLLOWER_H
#define ANNOT_TOOL_SAMPLING_FOLLOWER_H

#include <pthread.h>
#include <stdatomic.h>

#include "tool/sampling/perf.h"

struct follower
{
  struct annot_recording *recording;
  FILE *file;
  atomic_bool is_complete; /* FILE will grow no more.  */
  FILE *pipe;
  int control[2]; /* The pipe from which perf is to take commands.  */
  struct perf_command script;
  pthread_t feeder, reader;
  const struct annot_event_plan *plan;
  bool is_read;
};

/* Return the descriptor to which `perf record -o -' is to write.  RECORDING is
   not to be touched until the end.  The threads take no signals.  */
int start_following (struct follower *follower,
                     struct annot_recording *recording,
                     const struct annot_event_plan *plan);

/* Once perf has exited, wait for the rest.  Returns false if perf wrote no
   recording, or a damaged one.  */
bool finish_following (struct follower *follower);

#endif
