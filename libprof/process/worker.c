/* SPDX-License-Identifier: MIT */
/* More cores for a program with one busy thread.  */

#include "process/worker.h"

#include <sched.h>
#include <sys/mman.h>

#include "base/kernel.h"
#include "cpu.h"
#include "process/process.h"
#include "simulating/pipeline.h"

enum
{
  /* Together, about 5 ms of a program's work.  */
  BATCHES_IN_A_ROW = 16,
  BATCHES_BEFORE_STARTING = 16,
  /* Waking a core is slow in a virtual machine.  So a worker is wanted only
     when this many batches wait for it, and as many for each before it.  */
  BATCHES_PER_WORKER = 2,
  MAX_WORKERS = ANNOT_N_STAGES,
  IDLE_NANOSECONDS = 10 * 1000 * 1000,
  STACK_BYTES = 256 * 1024
};

enum state
{
  GONE,
  AWAKE,
  ASLEEP,
  DISMISSED
};

struct worker
{
  atomic_uint state;
  atomic_uint thread_id; /* Cleared when it has left its stack.  */
  bool is_known;         /* Its last start succeeded.  */
};

/* A child of any kind of fork has no worker, so the kernel gives it zeros here,
   which say that.  */
static struct
{
  _Alignas(ANNOT_PAGE_BYTES) struct annot_pipeline pipeline;
  struct worker workers[MAX_WORKERS];
  atomic_bool is_taken; /* By the thread that may post and start workers.  */
  atomic_bool has_had_worker;
} shared;

#define FOR_EACH_WORKER(worker)                                                \
  for (struct worker *worker = shared.workers;                                 \
       worker < shared.workers + MAX_WORKERS; worker++)

/* These belong to that thread.  */
static char *stacks[MAX_WORKERS];
static int avoided_core;
static unsigned times_wanted;

static atomic_bool is_banned;

/* How many workers are changing the machine.  A child does inherit this.  */
static atomic_uint serving;

/* The core of the last batch, and how many in a row it has had.  */
static _Atomic (const struct annot_core *) last_core;
static atomic_uint batches_in_a_row;

/* clone, under the name that no sanitizer comes between.  */
__attribute__ ((visibility ("default"))) extern __typeof (clone) __clone;

static unsigned
number_of (const struct worker *worker)
{
  return worker - shared.workers;
}

static bool
change_state (struct worker *worker, enum state from, enum state to)
{
  unsigned expected = from;
  return atomic_compare_exchange_strong (&worker->state, &expected, to);
}

/* Sleep until there is work.  False if none comes.  Whatever a worker misses by
   sleeping or leaving, the program's thread does.  */
static bool
rest (struct worker *worker)
{
  unsigned posted = shared.pipeline.posted;
  if (!change_state (worker, AWAKE, ASLEEP))
    return false;
  annot_wait_while (&worker->state, ASLEEP,
                    &(struct timespec){ 0, IDLE_NANOSECONDS });
  change_state (worker, ASLEEP,
                shared.pipeline.posted == posted ? GONE : AWAKE);
  return worker->state == AWAKE;
}

static int
work (void *argument)
{
  struct worker *worker = argument;
  shared.has_had_worker = true;
  do
    {
      serving++;
      annot_pipeline_serve (&shared.pipeline, number_of (worker));
      serving--;
    }
  while (rest (worker));
  return 0;
}

static void
wait_until_gone (struct worker *worker)
{
  for (unsigned id; (id = worker->thread_id);)
    annot_wait_while (&worker->thread_id, id, NULL);
}

static bool
has_core_for (const struct worker *worker)
{
  cpu_set_t cores;
  return sched_getaffinity (0, sizeof cores, &cores) == 0
         && (unsigned)CPU_COUNT (&cores) > number_of (worker) + 1;
}

/* Linux may wake a worker on the core that wakes it, and leave the two there
   for seconds.  So have all keep off the caller's, unless a filter might kill
   the program for that.  */
static void
keep_apart (void)
{
  cpu_set_t cores;
  int core = sched_getcpu ();
  if (core == avoided_core)
    return;
  avoided_core = core;
  if (annot_has_seccomp_filter ()
      || sched_getaffinity (0, sizeof cores, &cores) != 0)
    return;
  CPU_CLR (core, &cores);
  FOR_EACH_WORKER (worker)
  {
    pid_t id = (pid_t)worker->thread_id;
    if (id)
      sched_setaffinity (id, sizeof cores, &cores);
  }
}

static bool
start (struct worker *worker)
{
  if (is_banned || annot_is_newly_confined () || !has_core_for (worker))
    return false;

  /* Its thread-local storage lies above its stack.  */
  char **stack = &stacks[number_of (worker)];
  if (!*stack)
    *stack = annot_map (STACK_BYTES + annot_errno_room () + ANNOT_PAGE_BYTES);
  if (!*stack || !annot_is_own_process ()
      || madvise (&shared, sizeof shared, MADV_WIPEONFORK) != 0)
    return false;

  wait_until_gone (worker);
  char *top = *stack + STACK_BYTES;
  avoided_core = -1;
  worker->state = AWAKE;
  if (__clone (work, top,
               CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD
                   | CLONE_SYSVSEM | CLONE_SETTLS | CLONE_PARENT_SETTID
                   | CLONE_CHILD_CLEARTID,
               worker, &worker->thread_id, annot_make_thread_pointer (top),
               &worker->thread_id)
      < 0)
    worker->state = GONE;
  return worker->state != GONE;
}

/* Whether WORKER is there, or now starts.  The first time, it must have been
   wanted for a while.  After that it comes at once, since a window of a
   sampling build lasts only a few batches.  */
static bool
find_or_start (struct worker *worker)
{
  if (worker->state == GONE
      && (worker->is_known || ++times_wanted % BATCHES_BEFORE_STARTING == 0))
    worker->is_known = start (worker);
  return worker->state != GONE;
}

/* Whether the thread of CORE is the only one that has been busy of late.  */
static bool
is_only_busy_one (const struct annot_core *core)
{
  if (atomic_exchange (&last_core, core) != core)
    batches_in_a_row = 0;
  if (batches_in_a_row >= BATCHES_IN_A_ROW)
    return true;
  batches_in_a_row++;
  return false;
}

static void
post (const struct annot_batch *batch)
{
  keep_apart ();
  unsigned pending = annot_pipeline_post (&shared.pipeline, batch);
  FOR_EACH_WORKER (worker)
  {
    if (pending < (number_of (worker) + 1) * BATCHES_PER_WORKER
        || !find_or_start (worker))
      return;
    if (change_state (worker, ASLEEP, AWAKE))
      return annot_wake (&worker->state);
  }
}

bool
annot_worker_take (const struct annot_batch *batch)
{
  if (!is_only_busy_one (batch->core)
      || atomic_exchange (&shared.is_taken, true))
    return false;

  bool has_worker = find_or_start (&shared.workers[0]);
  if (has_worker)
    post (batch);
  shared.is_taken = false;
  return has_worker;
}

bool
annot_worker_finish (void)
{
  return annot_pipeline_finish (&shared.pipeline);
}

void
annot_worker_dismiss (void)
{
  annot_worker_finish ();
  FOR_EACH_WORKER (worker)
  {
    if (!worker->thread_id)
      continue;
    worker->state = DISMISSED;
    annot_wake (&worker->state);
    wait_until_gone (worker);
    worker->state = GONE;
  }
}

void
annot_worker_ban (void)
{
  is_banned = true;
}

bool
annot_worker_was_cut_off (void)
{
  return serving && !shared.has_had_worker;
}

void
annot_worker_after_fork (void)
{
  serving = 0;
}
