/* SPDX-License-Identifier: MIT */
/* Running the program's signal handlers.  */

#include "signals/handlers.h"

#include <errno.h>

#include "base/linkage.h"
#include "process/thread.h"
#include "saving/save.h"

/* The kernel passes all three arguments to a handler of either type.  */
union handler
{
  __sighandler_t plain;
  void (*full) (int, siginfo_t *, void *);
};

/* Each is stored before the kernel is given on_signal in its place.  */
static _Atomic __sighandler_t handlers[NSIG];

/* Each default action as it was set, with its flags and mask.  Threads that
   set one signal's action at the same time may leave either's here.  */
static struct sigaction defaults[NSIG];

/* What an interrupted probe has read, and may have half written.  */
struct interruption
{
  struct annot_cursors cursors;
  uint32_t control, run_before;
  uint64_t target;
  struct annot_data_event data;

  /* The first frame event that is not whole, which CURSORS may be past.  */
  uint32_t frame_cursor;
  struct annot_frame_event frame;

  struct annot_interrupted_call call;
};

/* The visitor's call stack, if it has one.  All its events have been simulated,
   and the lock is held.  */
static struct annot_call_stack *
call_stack_with_room (const struct annot_visit *visit)
{
  struct annot_call_stack *stack = annot_call_stack_of (visit->thread);
  return stack && annot_call_stack_reserve (stack, 1) ? stack : NULL;
}

static bool
suspend (struct interruption *saved)
{
  struct annot_visit visit;
  if (!annot_thread_has_area () || !annot_enter (&visit))
    return false;
  const struct annot_area *area = &visit.thread->area;
  struct annot_cursors at = area->cursors;
  uint32_t frame_cursor = annot_whole_events (area, at).frame;
  *saved = (struct interruption){
    .cursors = at,
    .control = area->control[annot_control_index (at.control)],
    .run_before = annot_run_before (area, at.control),
    .target = area->targets[annot_control_index (at.control)],
    .data = area->data[annot_data_index (at.data)],
    .frame_cursor = frame_cursor,
    .frame = area->frames[annot_frame_index (frame_cursor)],
  };

  annot_empty_streams (&visit, false);
  pthread_rwlock_rdlock (&annot_process.lock);
  struct annot_call_stack *stack = call_stack_with_room (&visit);
  if (stack)
    saved->call = annot_start_handler (stack);
  pthread_rwlock_unlock (&annot_process.lock);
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
  annot_set_run_before (&thread->area, at.control, saved->run_before);
  thread->area.targets[annot_control_index (at.control)] = saved->target;
  thread->area.data[annot_data_index (at.data)] = saved->data;
  thread->area.frames[annot_frame_index (saved->frame_cursor)] = saved->frame;
  thread->kept = thread->done = at;
  thread->done.frame = thread->area.heap.seen = saved->frame_cursor;
  struct annot_call_stack *stack = call_stack_with_room (&visit);
  if (stack)
    annot_end_handler (stack, &saved->call);
  pthread_rwlock_unlock (&annot_process.lock);
  annot_leave (&visit);
}

/* The handler may also leave by longjmp, or never.  */
static void
on_signal (int number, siginfo_t *info, void *context)
{
  union handler handler = { handlers[number] };
  struct interruption saved;
  bool suspended = suspend (&saved);
  /* The action may have been good for one signal only.  */
  annot_guard_signal (number);
  handler.full (number, info, context);
  if (suspended)
    resume (&saved);

  /* abort goes on to restore the default from inside the C library.  */
  if (number == SIGABRT)
    annot_save_before_abort ();
}

static bool
kills_by_default (int number)
{
  switch (number)
    {
    case SIGCHLD:
    case SIGCONT:
    case SIGTSTP:
    case SIGTTIN:
    case SIGTTOU:
    case SIGURG:
    case SIGWINCH:
      return false;
    default:
      return true;
    }
}

static void
die (int number)
{
  sigset_t only;
  sigemptyset (&only);
  sigaddset (&only, number);
  annot_real_sigaction (number, &defaults[number], NULL);
  raise (number);
  pthread_sigmask (SIG_UNBLOCK, &only, NULL);
}

static void
on_fatal_signal (int number)
{
  int saved_errno = errno;

  /* These two are how a server is asked to stop.  */
  if (number != SIGTERM && number != SIGINT)
    annot_save_note_death (number);
  annot_save_and_then (die, number);

  /* The first process of a container outlives a signal.  */
  annot_guard_signal (number);
  errno = saved_errno;
}

/* Install OURS for the signal NUMBER, in place of the handler EXPECTED.  If
   another thread has set a different action meanwhile, put that one back.  */
static void
replace (int number, const struct sigaction *ours, __sighandler_t expected)
{
  struct sigaction old;
  if (annot_real_sigaction (number, ours, &old) == 0
      && old.sa_handler != expected)
    annot_real_sigaction (number, &old, NULL);
}

static void
guard (int number, struct sigaction action)
{
  __sighandler_t handler = action.sa_handler;
  if (handler == SIG_DFL && kills_by_default (number))
    {
      defaults[number] = action;
      action = (struct sigaction){ .sa_handler = on_fatal_signal,
                                   .sa_flags = SA_ONSTACK | SA_RESTART };
      sigfillset (&action.sa_mask);
      replace (number, &action, handler);
    }
  else if (handler != SIG_DFL && handler != SIG_IGN
           && handler != on_fatal_signal && action.sa_sigaction != on_signal)
    {
      handlers[number] = handler;
      action.sa_sigaction = on_signal;
      replace (number, &action, handler);
    }
}

void
annot_guard_signal (int number)
{
  int saved_errno = errno;
  struct sigaction action;
  if (annot_is_own_process ()
      && annot_real_sigaction (number, NULL, &action) == 0)
    guard (number, action);
  errno = saved_errno;
}

void
annot_guard_signals (void)
{
  for (int number = 1; number < NSIG; number++)
    annot_guard_signal (number);
}

__sighandler_t
annot_visible_handler (int number, __sighandler_t handler)
{
  if (handler == on_fatal_signal)
    return SIG_DFL;
  return (union handler){ handler }.full == on_signal ? handlers[number]
                                                      : handler;
}

int
annot_sigaction (int number, const struct sigaction *action,
                 struct sigaction *old)
{
  if (annot_real_sigaction (number, action, old) != 0)
    return -1;
  if (old && old->sa_handler == on_fatal_signal)
    *old = defaults[number];
  else if (old)
    old->sa_handler = annot_visible_handler (number, old->sa_handler);
  if (action)
    annot_guard_signal (number);
  return 0;
}
