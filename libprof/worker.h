/* SPDX-License-Identifier: MIT */
/* A second core for a program with one thread.

   Simulating a batch takes about as long as making the next, so a worker does
   it meanwhile.  No count depends on who simulates.

   The worker is a thread of the kernel's that the C library does not know of,
   since knowing would change how it runs the program: malloc and
   std::shared_ptr, for two, take locks once there is a second thread.  It has
   all signals blocked, starts only when the program has been busy for a while,
   and ends soon after the program pauses.

   The callers take turns, by the process's lock.  */
#ifndef ANNOT_WORKER_H
#define ANNOT_WORKER_H

#include "simulate/batch.h"

/* Have a copy of BATCH simulated after all that were handed over before, and
   return true, unless there is no worker.  */
bool annot_worker_take (struct annot_batch *batch);

/* Wait until every batch has been simulated.  False if memory ever ran out.  */
bool annot_worker_finish (void);

/* The same, and wait until the worker has ended.  There may be another later.
 */
void annot_worker_dismiss (void);

#endif
