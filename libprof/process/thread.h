/* SPDX-License-Identifier: MIT */
/* The threads that run probed code.

   A thread gets its state when it first enters a probed function, so libprof
   need not hear of threads being made.  Nor does their end free it: the
   next new thread takes over the state of one that has died, counts and all.
   If there is no memory for its state, a thread runs on uncounted.  */
#ifndef ANNOT_PROCESS_THREAD_H
#define ANNOT_PROCESS_THREAD_H

#include <signal.h>

#include "process/names.h"
#include "process/process.h"
#include "process/windows.h"

struct annot_thread
{
  struct annot_area area;
  struct annot_core core;
  struct annot_counts counts;
  struct annot_counts ignored_counts; /* After annot_stop, or while warming.  */

  struct annot_call_stack call_stack; /* Started with the core.  */
  struct annot_thread_name name;

  struct annot_sampler sampler;
  struct annot_counts window_counts; /* Still to be given its weight.  */

  /* The events before these have been simulated.  */
  struct annot_cursors done;

  /* While the thread is inside libprof, it may still reach probed code, such
     as the program's own strlen.  The events after KEPT are then dropped.  */
  bool is_inside;
  struct annot_cursors kept;

  atomic_bool has_core;
  bool has_had_worker;
  void *signal_stack;
  pthread_mutex_t life; /* Robust, and held by the thread until it dies.  */
  struct annot_thread *next;
};

/* Whether the calling thread has run probed code, and is being counted.  */
bool annot_thread_has_area (void);

/* Leave the calling thread, which is new and is libprof's own, uncounted.  */
void annot_stay_uncounted (void);

/* A visit lasts from annot_enter to annot_leave.  */
struct annot_visit
{
  struct annot_thread *thread; /* Null if the thread is not counted.  */
  uint64_t signal_mask;
  int saved_errno;
};

/* Block signals and give the calling thread its state if it has none.  Return
   false, with nothing to undo, if the thread is inside libprof already.  */
bool annot_enter (struct annot_visit *visit);
void annot_leave (const struct annot_visit *visit);

/* Simulate the pending events of every thread, and end its traversals.  The
   lock is held for writing.  */
void annot_simulate_all (void);

/* Do annot_simulate_all, then add up the counts of all threads and return the
   sum, or null if memory runs out.  */
struct annot_counts *annot_gather_counts (void);

/* After annot_gather_counts, free the buffers that only a worker needs.  */
void annot_discard_buffers (void);

/* Simulate the visitor's pending events and empty its streams.  If they
   ARE_FULL, the worker may do the simulating.  */
void annot_empty_streams (const struct annot_visit *visit, bool are_full);

/* The call stack of THREAD, or null if it has none.  */
struct annot_call_stack *annot_call_stack_of (struct annot_thread *thread);

/* The offset from the thread pointer of the byte that says a thread has an
   area.  */
ptrdiff_t annot_ready_offset (void);

/* In a forked child: clear the visitor's counts.  The other threads may have
   been halfway through a batch, so their state is abandoned untouched.  */
void annot_threads_after_fork (const struct annot_visit *visit);

/* windows.c: move the window counts of THREAD to its other counts, multiplied
   by WEIGHT.  The lock is held.  False if memory runs out.  */
bool annot_scale_windows (struct annot_thread *thread, uint64_t weight);

/* Have each thread count exactly again, as at the start of a run, so that a
   short stretch is not left to a few long periods.  With ONLY_IDLE, pass over
   those whose periods have counted.  This follows annot_simulate_all.  */
void annot_restart_windows (bool only_idle);

/* signal-stack.c: give the calling thread an alternate stack, unless it has
   one.  *STACK is a dead thread's stack to reuse, or null, and is updated.  */
void annot_give_signal_stack (void **stack);

/* sigaltstack for the program, which does not see libprof's stack.  */
int annot_sigaltstack (const stack_t *stack, stack_t *old);

#endif
