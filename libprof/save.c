/* SPDX-License-Identifier: MIT */
/* Adding the counts so far to the file.  */

#include "save.h"

#include <unistd.h>

#include "core/header.h"
#include "destination.h"
#include "harvest.h"
#include "thread.h"

/* A child of vfork shares these, and leaves the saving to its parent.  */
static pid_t owner;

/* Held throughout a save, and taken before the process's lock.  */
static pthread_mutex_t saving = PTHREAD_MUTEX_INITIALIZER;

/* The program's stack may be small or used up, so saving has its own.  */
static _Alignas(16) char stack[64 * 1024];

/* Under the process's lock: what the next save starts from.  */
static struct annot_harvest *unsaved;
static unsigned unsaved_runs;

/* In x86_64/entry.S.  */
void annot_call_on_stack (void (*function) (void), char *top);

void
annot_save_start (bool is_new_run)
{
  owner = getpid ();
  saving = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  annot_harvest_free (unsaved);
  unsaved = NULL;
  unsaved_runs = is_new_run;
}

/* Move the counts of ONLY, or of all modules if it is null, to UNSAVED.  */
static void
harvest (const struct annot_module *only)
{
  struct annot_process *process = &annot_process;
  struct annot_counts *counts = annot_gather_counts ();
  if (!unsaved)
    unsaved = annot_harvest_new (unsaved_runs, &process->options.machine);
  if (!unsaved || !counts)
    {
      process->ran_out_of_memory = true;
      return;
    }
  for (const struct annot_module *m = process->modules; m; m = m->next)
    if (!only || m == only)
      annot_harvest_module (unsaved, m, process->modules, counts);
}

void
annot_save_later (const struct annot_module *module)
{
  harvest (module);
}

static void
write_harvest (struct annot_harvest *harvest)
{
  if (annot_process.ran_out_of_memory)
    annot_header_mark_incomplete (&harvest->profile, "out of memory");
  if (annot_process.has_had_threads)
    annot_header_mark_threaded (&harvest->profile);
  annot_harvest_finish (harvest);
  annot_destination_write (&harvest->profile);
}

static void
save (void)
{
  struct annot_process *process = &annot_process;
  pthread_rwlock_wrlock (&process->lock);
  bool is_profiling = process->phase == ANNOT_PROFILING;
  if (is_profiling)
    harvest (NULL);
  struct annot_harvest *taken = unsaved;
  bool is_first = unsaved_runs;
  unsaved = NULL;
  unsaved_runs = 0;
  pthread_rwlock_unlock (&process->lock);

  if (is_profiling && process->ran_out_of_memory)
    annot_warn ("out of memory; counts are missing from the profile", NULL);
  if (is_profiling && taken && (is_first || taken->has_counts))
    write_harvest (taken);
  annot_harvest_free (taken);
}

void
annot_save_and_then (void (*last) (int), int argument)
{
  struct annot_visit visit;
  bool saves = owner == getpid () && annot_enter (&visit);
  int cancel_state;
  if (saves)
    {
      pthread_setcancelstate (PTHREAD_CANCEL_DISABLE, &cancel_state);
      pthread_mutex_lock (&saving);
      annot_call_on_stack (save, stack + sizeof stack);
    }
  if (last)
    last (argument);
  if (saves)
    {
      pthread_mutex_unlock (&saving);
      pthread_setcancelstate (cancel_state, NULL);
      annot_leave (&visit);
    }
}

void
annot_save (void)
{
  annot_save_and_then (NULL, 0);
}
