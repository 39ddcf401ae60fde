/* SPDX-License-Identifier: MIT */
/* The threads that run probed code.  */

#include "process/thread.h"

#include "base/kernel.h"
#include "cpu.h"
#include "process/worker.h"
#include "recording/hooks/hooks.h"

/* A new thread inherits its parent's area, but starts with this null.  */
static _Thread_local struct annot_thread *self
    __attribute__ ((tls_model ("initial-exec")));

/* Probed functions test this on entry: whether the thread has been given an
   area.  If SELF is still null, that is the dummy area.  */
static _Thread_local bool is_ready __attribute__ ((tls_model ("initial-exec")));

/* For a thread with the dummy area: is_inside of struct annot_thread.  */
static _Thread_local bool is_inside_uncounted
    __attribute__ ((tls_model ("initial-exec")));

/* Made for the first thread, while there is memory.  Under the lock.  */
static struct annot_area *dummy_area;

bool
annot_thread_has_area (void)
{
  return self;
}

ptrdiff_t
annot_ready_offset (void)
{
  return (char *)&is_ready - (char *)__builtin_thread_pointer ();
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

/* Give the caller's THREAD a cold core, once the machine is known.  */
static void
start_core (struct annot_thread *thread)
{
  const struct annot_options *options = &annot_process.options;
  if (thread->has_core || annot_process.phase != ANNOT_PROFILING)
    return;
  if (!annot_core_start (&thread->core, options)
      || (options->tracks_contexts
          && !annot_call_stack_start (&thread->call_stack)))
    {
      annot_process.ran_out_of_memory = true;
      return;
    }

  struct annot_area *area = &thread->area;
  annot_area_set_filter (
      area, annot_can_filter (options) ? thread->core.dcache.sets : 0);
  area->line_bytes = options->machine.caches[ANNOT_DCACHE].line_bytes;
  area->heeds_prefetches = !options->machine.counts_like_cachegrind;
  area->heap = (struct annot_heap_watch){
    .rules = { annot_process.last_level.objects.calls,
               &annot_process.has_had_threads, &annot_process.announces_all },
    .seen = thread->kept.frame
  };
  area->awaited = 0;
  area->tracks_heap = options->tracks_data;
  thread->has_core = true;
}

/* A worker must reach no code of the program's, as it might through memset.
   And misses cannot wait for it while other threads change the heap's map.  */
static bool
may_use_worker (void)
{
  const struct annot_process *process = &annot_process;
  return process->options.uses_second_core && process->options.filter
         && !annot_replaced_functions
         && !(process->options.tracks_data && process->has_had_threads);
}

static struct annot_counts *
counts_for (struct annot_thread *thread)
{
  enum annot_sampling_stage stage = thread->sampler.stage;
  if (!annot_process.is_counting || stage == ANNOT_GAP
      || stage == ANNOT_WARMING)
    return &thread->ignored_counts;
  return stage == ANNOT_WHOLE ? &thread->counts : &thread->window_counts;
}

/* How many times each event of THREAD will count in the end.  */
static uint64_t
weight_for (struct annot_thread *thread)
{
  const struct annot_counts *counts = counts_for (thread);
  return counts == &thread->window_counts ? thread->sampler.weight
                                          : counts == &thread->counts;
}

struct annot_call_stack *
annot_call_stack_of (struct annot_thread *thread)
{
  return thread->has_core && annot_process.options.tracks_contexts
             ? &thread->call_stack
             : NULL;
}

/* Simulate the events of THREAD that are pending.  Or if they CAN_WAIT, leave
   them to the worker and return true.  The lock is held.  */
static bool
simulate_pending (struct annot_thread *thread, bool can_wait)
{
  struct annot_process *process = &annot_process;
  struct annot_batch batch = {
    .options = &process->options,
    .code = &process->code,
    .core = &thread->core,
    .last_level = &process->last_level,
    .counts = counts_for (thread),
    .blocks
    = process->is_counting ? &thread->counts.bags[ANNOT_BAG_BLOCKS] : NULL,
    .call_stack = annot_call_stack_of (thread),
    .weight = weight_for (thread),
    .is_in_gap = thread->sampler.stage == ANNOT_GAP,
    .is_alone = !process->has_had_threads,
  };
  struct annot_cursors end = annot_whole_events (
      &thread->area, thread->is_inside ? thread->kept : thread->area.cursors);
  bool is_sound = annot_find_events (&batch, &thread->area, thread->done, end);
  thread->done = end;
  if (process->phase != ANNOT_PROFILING || !thread->has_core)
    return false;
  if (can_wait && is_sound && may_use_worker () && annot_worker_take (&batch))
    return thread->has_had_worker = true;
  if (!annot_worker_finish () || !annot_simulate (&batch))
    process->ran_out_of_memory = true;
  return false;
}

/* Simulate the pending events of THREAD now, and end its traversals.  */
static void
simulate_to_end (struct annot_thread *thread)
{
  simulate_pending (thread, false);
  if (!annot_end_traversals (&thread->core, counts_for (thread)))
    annot_process.ran_out_of_memory = true;
}

static struct annot_thread *
new_thread (void)
{
  struct annot_thread *thread = annot_map (sizeof *thread);
  if (!thread)
    return NULL;

  /* Most threads use only the first buffer of each row.  */
  annot_refuse_huge_pages (thread, sizeof *thread);
  annot_area_start (&thread->area);
  thread->done = annot_empty_buffers (0);

  begin_life (thread);
  thread->next = annot_process.threads;
  annot_process.threads = thread;
  return thread;
}

static void
point_probes_at (struct annot_area *area)
{
  annot_set_own_area (area);
  is_ready = true;
}

/* Make THREAD, which is new or has died, the caller's.  */
static void
take_over (struct annot_thread *thread)
{
  self = thread;
  thread->kept = thread->area.cursors;
  thread->is_inside = true;
  point_probes_at (&thread->area);
  annot_give_signal_stack (&thread->signal_stack);

  /* What its last owner left is simulated on that one's caches.  */
  simulate_to_end (thread);
  thread->has_core = false;
  thread->area.line_bytes = 0;
  thread->area.heeds_prefetches = false;
  annot_area_set_filter (&thread->area, 0);
}

static void
prepare_memory (void)
{
  dummy_area = annot_new_dummy_area ();
  if (!dummy_area)
    {
      /* Probes have nowhere to write.  End as if libprof could not be loaded.
       */
      const int loader_failure = 127;
      static const char message[] = "annot: no memory to start the program\n";
      syscall (SYS_write, STDERR_FILENO, message, sizeof message - 1);
      syscall (SYS_exit_group, loader_failure);
    }
  annot_pages_start ();
}

static void
adopt_thread (void)
{
  annot_lock_process ();
  if (!dummy_area)
    prepare_memory ();

  struct annot_thread *thread = annot_process.threads;
  annot_process.has_had_threads = thread;
  while (thread && !claim (thread))
    thread = thread->next;
  if (thread || (thread = new_thread ()))
    take_over (thread);
  else
    {
      is_inside_uncounted = true;
      point_probes_at (dummy_area);
      annot_process.ran_out_of_memory = true;
    }
  annot_unlock_process ();
}

void
annot_stay_uncounted (void)
{
  point_probes_at (dummy_area);
}

bool
annot_enter (struct annot_visit *visit)
{
  if (self && self->is_inside)
    {
      self->area.cursors = self->kept;
      return false;
    }
  if (is_inside_uncounted)
    return false;

  visit->saved_errno = errno;
  visit->signal_mask = swap_signal_mask (UINT64_MAX);
  if (annot_worker_was_cut_off ())
    annot_process.phase = ANNOT_GIVEN_UP;
  if (!is_ready)
    adopt_thread ();
  visit->thread = self;
  is_inside_uncounted = !self;
  if (self)
    {
      self->kept = self->area.cursors;
      atomic_signal_fence (memory_order_seq_cst);
      self->is_inside = true;
    }
  return true;
}

void
annot_leave (const struct annot_visit *visit)
{
  struct annot_thread *thread = visit->thread;
  if (thread)
    {
      start_core (thread);
      thread->area.cursors = thread->kept;
      atomic_signal_fence (memory_order_seq_cst);
      thread->is_inside = false;
    }
  is_inside_uncounted = false;
  swap_signal_mask (visit->signal_mask);
  errno = visit->saved_errno;
}

void
annot_empty_streams (const struct annot_visit *visit, bool are_full)
{
  struct annot_thread *thread = visit->thread;
  pthread_rwlock_rdlock (&annot_process.lock);
  unsigned buffer = simulate_pending (thread, are_full)
                        ? annot_buffer_at (thread->done) + 1
                        : 0;
  if (thread->area.tracks_heap)
    annot_find_own_calls (&thread->area);
  thread->area.last_drained_run
      = annot_run_before (&thread->area, thread->area.cursors.control);
  thread->area.cursors = thread->kept = thread->done
      = annot_empty_buffers (buffer % ANNOT_BUFFERS);
  thread->area.heap.seen = thread->kept.frame;
  pthread_rwlock_unlock (&annot_process.lock);
}

/* Called by annot_drain_entry.  */
void
annot_drain (void)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return;
  annot_empty_streams (&visit, true);
  annot_leave (&visit);
}

void
annot_simulate_all (void)
{
  for (struct annot_thread *t = annot_process.threads; t; t = t->next)
    simulate_to_end (t);
}

/* Called by annot_alone_entry.  */
void
annot_be_alone (void)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return;
  annot_lock_process ();
  annot_worker_dismiss ();
  /* Another thread might start one before the caller has made its change.  */
  if (annot_process.has_had_threads)
    annot_worker_ban ();
  annot_unlock_process ();
  annot_leave (&visit);
}

void
annot_discard_buffers (void)
{
  for (struct annot_thread *t = annot_process.threads; t; t = t->next)
    for (unsigned n = 0; n < ANNOT_BUFFERS && t->has_had_worker; n++)
      if (n != annot_buffer_at (t->done))
        annot_area_discard_buffers (&t->area, n);
}

struct annot_counts *
annot_gather_counts (void)
{
  struct annot_process *process = &annot_process;
  static struct annot_counts of_no_thread;
  struct annot_counts *total
      = process->threads ? &process->threads->counts : &of_no_thread;
  /* This comes first, since the rest may use up the memory.  */
  if (!annot_counts_reserve (total, &process->code))
    return NULL;
  annot_simulate_all ();
  for (struct annot_thread *t = process->threads; t; t = t->next)
    {
      struct annot_counts *counts = &t->counts;
      if (!annot_scale_windows (t, t->sampler.weight))
        process->ran_out_of_memory = true;
      if (counts != total
          && !(annot_counts_reserve (counts, &process->code)
               && annot_counts_move (total, counts, &process->code, 1)))
        {
          annot_counts_clear (counts);
          process->ran_out_of_memory = true;
        }
    }
  return total;
}

void
annot_threads_after_fork (const struct annot_visit *visit)
{
  struct annot_thread *thread = visit->thread;
  annot_process.threads = thread;
  if (!thread)
    return;
  simulate_to_end (thread);
  annot_counts_clear (&thread->counts);
  annot_counts_clear (&thread->window_counts);
  annot_zero_contexts (&thread->call_stack.tree);
  begin_life (thread);
  thread->next = NULL;
}
