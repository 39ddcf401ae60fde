/* SPDX-License-Identifier: MIT */
/* Running a probed signal handler.  */

#include "handlers.h"

#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "fatal.h"
#include "linkage.h"
#include "save.h"
#include "thread.h"

/* What the system call takes for a struct sigaction.  */
struct kernel_action
{
  void (*handler) (int);
  unsigned long flags;
  void (*restorer) (void);
  uint64_t mask;
};

/* The C library supplies it with any action, so set one to what it is, then
   wipe the trace.  No program waits for SIGSYS, which setting "ignore" again
   would discard.  */
void (*annot_signal_restorer (void)) (void)
{
  static struct kernel_action supplied;
  struct kernel_action first;
  struct sigaction action;
  if (!supplied.restorer
      && syscall (SYS_rt_sigaction, SIGSYS, NULL, &first, sizeof first.mask)
             == 0
      && annot_real_sigaction (SIGSYS, NULL, &action) == 0
      && annot_real_sigaction (SIGSYS, &action, NULL) == 0)
    syscall (SYS_rt_sigaction, SIGSYS, &first, &supplied, sizeof first.mask);
  return supplied.restorer;
}

/* What an interrupted probe has read, and may have half written.  */
struct interruption
{
  struct annot_cursors cursors;
  uint32_t control;
  uint64_t target;
  struct annot_data_event data;
};

static bool
suspend (struct interruption *saved)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return false;
  const struct annot_area *area = &visit.thread->area;
  struct annot_cursors at = area->cursors;
  *saved = (struct interruption){
    .cursors = at,
    .control = area->control[annot_control_index (at.control)],
    .target = area->targets[annot_control_index (at.control)],
    .data = area->data[annot_data_index (at.data)],
  };
  annot_leave (&visit);
  return true;
}

static void
resume (const struct interruption *saved)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return;
  annot_empty_streams (&visit, false);

  struct annot_thread *thread = visit.thread;
  struct annot_cursors at = saved->cursors;
  pthread_rwlock_rdlock (&annot_process.lock);
  thread->area.control[annot_control_index (at.control)] = saved->control;
  thread->area.targets[annot_control_index (at.control)] = saved->target;
  thread->area.data[annot_data_index (at.data)] = saved->data;
  thread->area.has_targets = true;
  thread->kept = thread->done = at;
  pthread_rwlock_unlock (&annot_process.lock);
  annot_leave (&visit);
}

void
annot_run_handler (long number, long info, long context, annot_handler *handler)
{
  struct interruption saved;
  bool suspended = suspend (&saved);
  /* The action may have been good for one signal only.  */
  annot_guard_signal (number);
  handler (number, info, context);
  if (suspended)
    resume (&saved);

  /* abort goes on to restore the default from inside the C library.  */
  if (number == SIGABRT)
    annot_save ();
}
