/* SPDX-License-Identifier: MIT */
/* The threads that run probed code.  */

#include "thread.h"

#include <asm/prctl.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "fatal.h"
#include "handlers.h"
#include "orders.h"
#include "destination.h"

/* A new thread starts with its parent's %gs, but with this null.  */
static _Thread_local struct annot_thread *self
    __attribute__ ((tls_model ("initial-exec")));

/* What probed functions test on entry.  */
static _Thread_local bool has_area __attribute__ ((tls_model ("initial-exec")));

ptrdiff_t
annot_ready_offset (void)
{
  return (char *)&has_area - (char *)__builtin_thread_pointer ();
}

/* The C library's call would leave the signal for cancelling unblocked.  */
static uint64_t
swap_signal_mask (uint64_t mask)
{
  uint64_t old;
  syscall (SYS_rt_sigprocmask, SIG_SETMASK, &mask, &old, sizeof mask);
  return old;
}

static void
begin_life (struct annot_thread *thread)
{
  pthread_mutexattr_t robust;
  pthread_mutexattr_init (&robust);
  pthread_mutexattr_setrobust (&robust, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init (&thread->life, &robust);
  /* It is free.  Nobody ever waits for it, so it has no order among locks.  */
  (void)pthread_mutex_trylock (&thread->life);
}

/* Take over THREAD and return true, if it has died.  */
static bool
claim (struct annot_thread *thread)
{
  int error = pthread_mutex_trylock (&thread->life);
  if (error == EOWNERDEAD)
    error = pthread_mutex_consistent (&thread->life);
  return !error;
}

static void
clear_filter (struct annot_area *area, bool use_it)
{
  for (size_t i = 0; i < ANNOT_FILTER_ENTRIES; i++)
    area->filter[i] = UINT64_MAX;
  area->filter_to_update
      = (use_it ? offsetof (struct annot_area, filter)
                : offsetof (struct annot_area, unread_filter))
        / sizeof (uint64_t);
}

/* Simulate the events of THREAD that are pending.  The lock is held.  */
static void
simulate_pending (struct annot_thread *thread)
{
  struct annot_process *process = &annot_process;
  struct annot_batch batch = {
    .area = &thread->area,
    .from = thread->done,
    .to = thread->is_inside ? thread->kept : thread->area.cursors,
    .options = &process->options,
    .code = &process->code,
    .core = &thread->core,
    .last_level = &process->last_level,
    .counts = process->is_counting ? &thread->counts : &thread->ignored_counts,
  };
  thread->done = batch.to;
  if (process->phase != ANNOT_PROFILING)
    return;

  if (!thread->has_core)
    thread->has_core = annot_core_start (&thread->core, &process->options);
  if (!thread->has_core || !annot_simulate (&batch))
    process->ran_out_of_memory = true;
}

static struct annot_thread *
new_thread (void)
{
  struct annot_thread *thread = annot_map (sizeof *thread);
  if (!thread)
    {
      /* Its probes have nowhere to write, so it cannot go on.  */
      annot_warn ("out of memory for a new thread", NULL);
      abort ();
    }

  struct annot_area *area = &thread->area;
  area->self = area;
  area->access = annot_access_entry;
  area->span = annot_span_entry;
  area->prefetch = annot_ignore_entry;
  area->drain = annot_full_entry;
  area->hook = annot_hook_entry;
  area->order = annot_obey;
  area->handler = annot_run_handler;
  area->restorer = annot_signal_restorer ();
  area->cursors = thread->done = ANNOT_EMPTY_STREAMS;

  begin_life (thread);
  thread->next = annot_process.threads;
  annot_process.threads = thread;
  return thread;
}

static struct annot_thread *
adopt_thread (void)
{
  annot_lock_process ();
  struct annot_thread *thread = annot_process.threads;
  annot_process.has_had_threads = thread;
  while (thread && !claim (thread))
    thread = thread->next;
  if (thread)
    thread->is_inside = false;
  else
    thread = new_thread ();

  self = thread;
  thread->kept = thread->area.cursors;
  thread->is_inside = true;
  syscall (SYS_arch_prctl, ARCH_SET_GS, &thread->area);
  has_area = true;
  annot_guard_thread (&thread->signal_stack);

  /* What its last owner left is simulated on that one's caches.  */
  simulate_pending (thread);
  thread->has_core = false;
  thread->area.line_bytes = 0;
  clear_filter (&thread->area, false);
  annot_unlock_process ();
  return thread;
}

bool
annot_enter (struct annot_visit *visit)
{
  if (self && self->is_inside)
    {
      self->area.cursors = self->kept;
      return false;
    }

  visit->saved_errno = errno;
  visit->signal_mask = swap_signal_mask (UINT64_MAX);
  visit->thread = self ? self : adopt_thread ();
  visit->thread->kept = visit->thread->area.cursors;
  atomic_signal_fence (memory_order_seq_cst);
  visit->thread->is_inside = true;
  return true;
}

/* Suit AREA to the machine, once that is known.  */
static void
fit_to_machine (struct annot_area *area)
{
  const struct annot_options *options = &annot_process.options;
  if (area->line_bytes || annot_process.phase == ANNOT_UNSTARTED)
    return;
  area->line_bytes = options->machine.caches[ANNOT_DCACHE].line_bytes;
  clear_filter (area, annot_can_filter (options));
  if (!options->machine.counts_like_cachegrind)
    area->prefetch = annot_access_entry;
}

void
annot_leave (const struct annot_visit *visit)
{
  struct annot_thread *thread = visit->thread;
  fit_to_machine (&thread->area);
  thread->area.cursors = thread->kept;
  atomic_signal_fence (memory_order_seq_cst);
  thread->is_inside = false;
  swap_signal_mask (visit->signal_mask);
  errno = visit->saved_errno;
}

void
annot_empty_streams (const struct annot_visit *visit)
{
  struct annot_thread *thread = visit->thread;
  pthread_rwlock_rdlock (&annot_process.lock);
  simulate_pending (thread);
  thread->area.cursors = thread->kept = thread->done = ANNOT_EMPTY_STREAMS;
  pthread_rwlock_unlock (&annot_process.lock);
}

/* Called by annot_drain_entry.  */
void annot_drain (void);

void
annot_drain (void)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return;
  annot_empty_streams (&visit);
  annot_leave (&visit);
}

void
annot_simulate_all (void)
{
  for (struct annot_thread *t = annot_process.threads; t; t = t->next)
    simulate_pending (t);
}

struct annot_counts *
annot_gather_counts (void)
{
  struct annot_process *process = &annot_process;
  struct annot_counts *total = &process->threads->counts;
  annot_simulate_all ();
  if (!annot_counts_reserve (total, &process->code))
    return NULL;
  for (struct annot_thread *t = process->threads->next; t; t = t->next)
    if (!annot_counts_reserve (&t->counts, &process->code)
        || !annot_counts_move (total, &t->counts, &process->code))
      process->ran_out_of_memory = true;
  return total;
}

void
annot_threads_after_fork (const struct annot_visit *visit)
{
  struct annot_thread *thread = visit->thread;
  simulate_pending (thread);
  annot_counts_clear (&thread->counts);
  begin_life (thread);
  thread->next = NULL;
  annot_process.threads = thread;
}
