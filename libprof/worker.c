/* SPDX-License-Identifier: MIT */
/* A second core for a program that leaves one idle.  */

#include "worker.h"

#include <errno.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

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

static struct slot *slots;
static char *stack;
static unsigned batches_alone;

/* Futexes.  The kernel clears THREAD_ID when the worker has left its stack.  */
static atomic_uint posted, simulated, state, thread_id;
static atomic_bool is_awaited, has_failed;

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
  if (!atomic_compare_exchange_strong (&state, &expected, ASLEEP))
    return false;
  if (simulated == posted)
    wait_while (&state, ASLEEP, &(struct timespec){ 0, IDLE_NANOSECONDS });

  expected = ASLEEP;
  enum state next = simulated == posted ? GONE : AWAKE;
  return atomic_compare_exchange_strong (&state, &expected, next)
             ? next == AWAKE
             : expected == AWAKE;
}

static int
work (void *unused)
{
  (void)unused;
  do
    while (simulated != posted)
      {
        if (!annot_simulate (&slots[simulated % SLOTS].batch))
          has_failed = true;
        simulated++;
        if (is_awaited)
          wake (&simulated);
      }
  while (rest ());
  return 0;
}

/* Wait until no more than PENDING batches are still to be simulated.  */
static void
wait_for_worker (unsigned pending)
{
  for (unsigned done; posted - (done = simulated) > pending; is_awaited = false)
    {
      is_awaited = true;
      wait_while (&simulated, done, NULL);
    }
}

static void
wait_until_gone (void)
{
  for (unsigned id; (id = thread_id);)
    wait_while (&thread_id, id, NULL);
}

static bool
has_idle_core (void)
{
  cpu_set_t cores;
  return sched_getaffinity (0, sizeof cores, &cores) == 0
         && CPU_COUNT (&cores) > 1;
}

static bool
start_worker (void)
{
  /* Above its stack is all the thread-local storage that it needs: errno, and
     the thread pointer's own address.  */
  size_t local_bytes = (char *)__builtin_thread_pointer () - (char *)&errno;
  size_t pointer_offset = (STACK_BYTES + local_bytes + 63) & -64;
  if (!stack)
    stack = annot_map (pointer_offset + ANNOT_PAGE_BYTES);
  if (!slots)
    slots = annot_map (SLOTS * sizeof *slots);
  if (!stack || !slots || !has_idle_core ())
    return false;
  char **thread_pointer = (char **)(stack + pointer_offset);
  *thread_pointer = (char *)thread_pointer;

  wait_until_gone ();
  state = AWAKE;
  if (clone (work, stack + STACK_BYTES,
             CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD
                 | CLONE_SYSVSEM | CLONE_SETTLS | CLONE_PARENT_SETTID
                 | CLONE_CHILD_CLEARTID,
             NULL, &thread_id, thread_pointer, &thread_id)
      < 0)
    state = GONE;
  return state != GONE;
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

bool
annot_worker_take (const struct annot_batch *batch)
{
  if (state == GONE)
    {
      if (++batches_alone < BATCHES_BEFORE_STARTING)
        return false;
      batches_alone = 0;
      if (!start_worker ())
        return false;
    }

  wait_for_worker (SLOTS - 1);
  fill (&slots[posted % SLOTS], batch);
  posted++;
  unsigned was = atomic_exchange (&state, AWAKE);
  if (was == ASLEEP)
    wake (&state);
  if (was != GONE)
    return true;

  /* It gave up waiting just now.  */
  posted--;
  state = GONE;
  return false;
}

bool
annot_worker_finish (void)
{
  wait_for_worker (0);
  return !has_failed;
}

void
annot_worker_dismiss (void)
{
  wait_for_worker (0);
  if (!thread_id)
    return;
  state = DISMISSED;
  wake (&state);
  wait_until_gone ();
  state = GONE;
}
