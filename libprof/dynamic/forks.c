/* SPDX-License-Identifier: MIT */
/* What a dynamic program calls in place of fork and daemon, under control=yes.
   A handler of pthread_atfork could not start the child's listener, since the
   program's allocator may stay locked until a later handler.  */

#include <unistd.h>

#include "dynamic/wrappers.h"
#include "lifecycle/life.h"
#include "process/process.h"
#include "saving/save.h"

/* In the child of several threads, any lock may be held for ever.  */
static void
resume_listening (void)
{
  if (!annot_process.has_had_threads)
    annot_start_listener ();
}

static pid_t
wrap_fork (void)
{
  pid_t child = fork ();
  if (child == 0)
    resume_listening ();
  return child;
}

/* The parent ends inside the library.  */
static int
wrap_daemon (int keeps_folder, int keeps_streams)
{
  annot_save ();
  int result = daemon (keeps_folder, keeps_streams);
  resume_listening ();
  return result;
}

const struct annot_wrapping annot_fork_wrappings[] = {
  ANNOT_WRAPPING (fork, wrap_fork), ANNOT_WRAPPING (daemon, wrap_daemon), { 0 }
};
