/* SPDX-License-Identifier: MIT */
/* More cores for a program with one busy thread.

   Simulating a batch takes about as long as making the next, so a worker does
   most of it meanwhile.  If that falls behind and there are cores to spare,
   others join it, up to one for each stage.  No count depends on who simulates.

   A worker is a thread of the kernel's that the C library does not know of,
   since knowing would change how it runs the program: malloc and
   std::shared_ptr, for two, take locks once there is a second thread.  It has
   all signals blocked, starts only when the program has been busy for a while,
   and ends soon after the program pauses.  */
#ifndef ANNOT_PROCESS_WORKER_H
#define ANNOT_PROCESS_WORKER_H

#include "simulating/batch.h"

/* Queue BATCH for the workers and return true, unless there is none.  The
   buffers of BATCH are then in use, and the next ones are free.  The process's
   lock is held.  */
bool annot_worker_take (const struct annot_batch *batch);

/* Help or wait until every batch is simulated.  False if memory ever ran
   out.  */
bool annot_worker_finish (void);

/* Finish, and wait until the workers have ended.  Others may start later.  No
   other thread may be queueing a batch.  */
void annot_worker_dismiss (void);

/* Never start a worker again.  */
void annot_worker_ban (void);

/* Whether this process was forked, unknown to libprof, while a worker was
   halfway through a batch.  The machine and the counts are then unsafe.  */
bool annot_worker_was_cut_off (void);

/* In the child of a fork that libprof has prepared for: any such batch was
   another thread's, and does not matter.  */
void annot_worker_after_fork (void);

#endif
