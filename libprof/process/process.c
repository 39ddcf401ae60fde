/* SPDX-License-Identifier: MIT */
/* The state that all threads share, and its lock.  */

#include "process/process.h"

#include <unistd.h>

#include "base/kernel.h"
#include "process/worker.h"

struct annot_process annot_process = {
  .lock = ANNOT_FRESH_LOCK,
  .changing = PTHREAD_MUTEX_INITIALIZER,
  .last_level.lock = PTHREAD_MUTEX_INITIALIZER,
};

void
annot_lock_process (void)
{
  pthread_mutex_lock (&annot_process.changing);
  pthread_rwlock_wrlock (&annot_process.lock);
  annot_worker_finish ();
}

void
annot_unlock_process (void)
{
  pthread_rwlock_unlock (&annot_process.lock);
  pthread_mutex_unlock (&annot_process.changing);
}

bool
annot_is_own_process (void)
{
  return annot_process.id == getpid ();
}

bool
annot_is_newly_confined (void)
{
  return annot_confinement () != annot_process.first_confinement;
}
