/* SPDX-License-Identifier: MIT */
/* A second core for a program with one thread.  */

#include "worker.h"

#include <errno.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "confinement.h"
#include "process.h"
#include "save.h"

enum
{
  /* With a few batches in hand, neither side waits for the other to wake.  */
  SLOTS = 4,
  /* About 5 ms of a program's work.  */
  BATCHES_BEFORE_STARTING = 32,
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

struct slot
{
  struct annot_area area;
  struct annot_batch batch;
};

/* The two sides' futexes.  A child of any kind of fork has no worker, so the
   kernel gives it zeros here, which say that.  */
static struct
{
  _Alignas(ANNOT_PAGE_BYTES) atomic_uint state;
  atomic_uint posted, simulated;
  atomic_uint thread_id; /* Cleared when the worker has left its stack.  */
  atomic_bool is_awaited, has_failed;
} shared;

static struct slot *slots;
static char *stack;
static unsigned batches_alone;

/* clone, under the name that no sanitizer comes between.  */
__attribute__ ((visibility ("default"))) extern __typeof (clone) __clone;

static void
wait_while (atomic_uint *word, unsigned value, const struct timespec *limit)
{
  syscall (SYS_futex, word, FUTEX_WAIT, value, limit);
}

static void
wake (atomic_uint *word)
{
  syscall (SYS_futex, word, FUTEX_WAKE, 1);
}

/* Sleep until there is work.  False if none comes.  */
static bool
rest (void)
{
  unsigned expected = AWAKE;
  if (!atomic_compare_exchange_strong (&shared.state, &expected, ASLEEP))
    return false;
  if (shared.simulated == shared.posted)
    wait_while (&shared.state, ASLEEP,
                &(struct timespec){ 0, IDLE_NANOSECONDS });

  expected = ASLEEP;
  enum state next = shared.simulated == shared.posted ? GONE : AWAKE;
  return atomic_compare_exchange_strong (&shared.state, &expected, next)
             ? next == AWAKE
             : expected == AWAKE;
}

static int
work (void *unused)
{
  (void)unused;
  do
    while (shared.simulated != shared.posted)
      {
        if (!annot_simulate (&slots[shared.simulated % SLOTS].batch))
          shared.has_failed = true;
        shared.simulated++;
        if (shared.is_awaited)
          wake (&shared.simulated);
      }
  while (rest ());
  return 0;
}

/* Wait until no more than PENDING batches are still to be simulated.  */
static void
wait_for_worker (unsigned pending)
{
  for (unsigned done; shared.posted - (done = shared.simulated) > pending;
       shared.is_awaited = false)
    {
      shared.is_awaited = true;
      wait_while (&shared.simulated, done, NULL);
    }
}

static void
wait_until_gone (void)
{
  for (unsigned id; (id = shared.thread_id);)
    wait_while (&shared.thread_id, id, NULL);
}

static bool
has_second_core (void)
{
  cpu_set_t cores;
  return sched_getaffinity (0, sizeof cores, &cores) == 0
         && CPU_COUNT (&cores) > 1;
}

static bool
start_worker (void)
{
  /* A program's own filter may kill it for making a thread.  */
  if (annot_confinement () != annot_process.first_confinement)
    return false;

  /* Above its stack is all the thread-local storage that it needs: errno, and
     the thread pointer's own address.  */
  size_t local_bytes = (char *)__builtin_thread_pointer () - (char *)&errno;
  size_t pointer_offset = (STACK_BYTES + local_bytes + 63) & -64;
  if (!stack)
    stack = annot_map (pointer_offset + ANNOT_PAGE_BYTES);
  if (!slots)
    slots = annot_map (SLOTS * sizeof *slots);
  if (!stack || !slots || !has_second_core () || !annot_is_own_process ()
      || madvise (&shared, sizeof shared, MADV_WIPEONFORK) != 0)
    return false;
  char **thread_pointer = (char **)(stack + pointer_offset);
  *thread_pointer = (char *)thread_pointer;

  wait_until_gone ();
  shared.state = AWAKE;
  if (__clone (work, stack + STACK_BYTES,
               CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD
                   | CLONE_SYSVSEM | CLONE_SETTLS | CLONE_PARENT_SETTID
                   | CLONE_CHILD_CLEARTID,
               NULL, &shared.thread_id, thread_pointer, &shared.thread_id)
      < 0)
    shared.state = GONE;
  return shared.state != GONE;
}

/* Copy the events of BATCH into SLOT.  */
static void
fill (struct slot *slot, const struct annot_batch *batch)
{
  const struct annot_area *from = batch->area;
  size_t controls = annot_control_index (batch->to.control);
  memcpy (slot->area.control, from->control, controls * sizeof *from->control);
  if (from->has_targets)
    memcpy (slot->area.targets, from->targets,
            controls * sizeof *from->targets);
  memcpy (slot->area.data, from->data,
          annot_data_index (batch->to.data) * sizeof *from->data);
  slot->batch = *batch;
  slot->batch.area = &slot->area;
  slot->batch.is_alone = true;
}

/* Sift BATCH here from when the worker falls behind until it has caught up.  */
static void
share_work (struct annot_batch *batch)
{
  static bool is_behind;
  unsigned pending = shared.posted - shared.simulated;
  if (pending == SLOTS && !is_behind)
    wait_for_worker (0);
  is_behind = pending == SLOTS || (is_behind && pending > 0);
  if (is_behind)
    annot_sift (batch);
}

bool
annot_worker_take (struct annot_batch *batch)
{
  if (shared.state == GONE)
    {
      if (++batches_alone < BATCHES_BEFORE_STARTING)
        return false;
      batches_alone = 0;
      if (!start_worker ())
        return false;
    }

  share_work (batch);
  wait_for_worker (SLOTS - 1);
  fill (&slots[shared.posted % SLOTS], batch);
  shared.posted++;
  unsigned was = atomic_exchange (&shared.state, AWAKE);
  if (was == ASLEEP)
    wake (&shared.state);
  if (was != GONE)
    return true;

  /* It has just left, either before it saw this batch or after it was done.  */
  shared.state = GONE;
  bool was_done = shared.simulated == shared.posted;
  shared.posted = shared.simulated;
  return was_done;
}

bool
annot_worker_finish (void)
{
  wait_for_worker (0);
  return !shared.has_failed;
}

void
annot_worker_dismiss (void)
{
  wait_for_worker (0);
  if (!shared.thread_id)
    return;
  shared.state = DISMISSED;
  wake (&shared.state);
  wait_until_gone ();
  shared.state = GONE;
}
