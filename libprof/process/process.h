/* SPDX-License-Identifier: MIT */
/* What all threads share.  */
#ifndef ANNOT_PROCESS_PROCESS_H
#define ANNOT_PROCESS_PROCESS_H

#include "format/keys.h"
#include "simulating/batch.h"

enum annot_phase
{
  ANNOT_UNSTARTED, /* The C library is not ready, so the options are unknown. */
  ANNOT_PROFILING,
  ANNOT_GIVEN_UP /* Events are dropped, and no file is written.  */
};

/* Writers come first, so that busy threads cannot hold up one that exits.  */
#define ANNOT_FRESH_LOCK PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP

struct annot_process
{
  /* A thread holds this for reading while it simulates its own events, and
     for writing to change anything below or to touch another thread.  Signals
     are blocked while it is held.  Writers use annot_lock_process.  */
  pthread_rwlock_t lock;

  /* Held by writers and across a fork.  Readers must go on meanwhile: fork
     waits for the locks of malloc, whose holders may be in a probe.  */
  pthread_mutex_t changing;

  pid_t id; /* Zero until profiling begins.  */
  enum annot_phase phase;
  struct annot_options options;
  struct annot_code code;
  struct annot_last_level last_level;
  struct annot_module *modules; /* With those that have been unloaded.  */
  struct annot_thread *threads;

  int first_confinement; /* annot_confinement at the start.  */

  /* For <annot.h>: whether events count, and the totals of those saved.  */
  bool is_counting;
  uint64_t saved_totals[ANNOT_N_KEYS];

  /* The run cannot be sampled: some code has no twin, or some allocator is seen
     only by probes.  */
  bool announces_all;

  atomic_bool has_had_threads;
  atomic_bool ran_out_of_memory;
};

extern struct annot_process annot_process;

/* Take the lock for writing, once no thread is forking.  The holder must not
   wait for a lock of the C library's, under which probed code may run.  */
void annot_lock_process (void);
void annot_unlock_process (void);

/* False in a child that the C library's fork did not make.  One of vfork shares
   its parent's memory, and must change nothing there but counts.  */
bool annot_is_own_process (void);

/* Whether the program has set a seccomp filter of its own, which may kill it
   for making a thread.  */
bool annot_is_newly_confined (void);

#endif
