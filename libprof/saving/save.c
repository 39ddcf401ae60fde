/* SPDX-License-Identifier: MIT */
/* Adding the counts so far to the file.  */

#include "saving/save.h"

#include "cpu.h"
#include "format/header.h"
#include "format/merge.h"
#include "process/thread.h"
#include "saving/destination.h"
#include "saving/harvest.h"

/* Held throughout a save, and taken before the process's lock.  */
static pthread_mutex_t saving = PTHREAD_MUTEX_INITIALIZER;

/* The program's stack may be small or used up, so saving has its own.  */
static _Alignas(16) char stack[64 * 1024];

/* Under SAVING: the runs that the next save adds to the file.  */
static unsigned unsaved_runs;

/* Changed under SAVING: what could not be written, for the next save.  */
static _Atomic (struct annot_harvest *) unwritten;

/* The signal that is killing the process, or 0.  Any thread's handler may set
   it, and a forked child starts without it.  */
static _Atomic int fatal_signal;

void
annot_save_start (bool is_new_run)
{
  annot_process.id = getpid ();
  saving = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  unsaved_runs = is_new_run;
  unwritten = NULL;
  fatal_signal = 0;
}

void
annot_save_note_death (int number)
{
  if (annot_is_own_process ())
    fatal_signal = number;
}

static void
harvest_contexts (struct annot_harvest *harvest)
{
  for (struct annot_thread *t = annot_process.threads; t; t = t->next)
    annot_gather_contexts (t);
  if (annot_process.contexts.count)
    annot_harvest_contexts (harvest, &annot_process.contexts,
                            annot_thread_labels ());
  annot_release_contexts ();
}

/* Take all counts.  If memory runs out, take none, or return null.  The
   process's lock is held for writing.  */
static struct annot_harvest *
harvest_all (void)
{
  struct annot_process *process = &annot_process;
  struct annot_harvest *harvest
      = annot_harvest_new (unsaved_runs, &process->options.machine);
  struct annot_counts *counts = harvest ? annot_gather_counts () : NULL;
  if (!counts)
    {
      process->ran_out_of_memory = true;
      return harvest;
    }
  annot_discard_buffers ();
  annot_harvest_take (harvest, counts, &process->code, process->modules,
                      &process->last_level.objects);
  harvest_contexts (harvest);
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    process->saved_totals[key] += harvest->totals[key];
  return harvest;
}

/* Complete HARVEST, and make it or add it to what is UNWRITTEN.  */
static void
keep_harvest (struct annot_harvest *harvest)
{
  if (annot_process.ran_out_of_memory)
    annot_header_set_incomplete (&harvest->profile, "out of memory");
  if (annot_process.has_had_threads)
    annot_header_set_threaded (&harvest->profile);
  if (fatal_signal)
    annot_header_add_count (&harvest->profile, ANNOT_KEY_KILLED_BY, "",
                            fatal_signal);
  annot_harvest_finish (harvest);

  struct annot_error error;
  if (unwritten && annot_profile_settle (&harvest->profile, &error)
      && annot_merge (&unwritten->profile, &harvest->profile, &error))
    return annot_harvest_free (harvest);
  if (unwritten)
    annot_warn ("counts are missing from the profile: ", error.message, NULL);
  annot_harvest_free (atomic_exchange (&unwritten, harvest));
}

static void
save (void)
{
  struct annot_process *process = &annot_process;
  annot_lock_process ();
  annot_begin_essential_work ();
  bool is_profiling = process->phase == ANNOT_PROFILING;
  struct annot_harvest *harvest = is_profiling ? harvest_all () : NULL;
  annot_unlock_process ();

  if (is_profiling && process->ran_out_of_memory)
    annot_warn ("out of memory; counts are missing from the profile", NULL);
  if (harvest
      && (unsaved_runs || harvest->has_counts || process->ran_out_of_memory
          || fatal_signal))
    {
      keep_harvest (harvest);
      unsaved_runs = 0;
    }
  else
    annot_harvest_free (harvest);
  if (unwritten && annot_destination_write (&unwritten->profile))
    annot_harvest_free (atomic_exchange (&unwritten, NULL));
  annot_end_essential_work ();
}

void
annot_save_and_then (void (*last) (int), int argument)
{
  struct annot_visit visit;
  bool saves = annot_is_own_process () && annot_enter (&visit);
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

void
annot_save_before_abort (void)
{
  annot_save_note_death (SIGABRT);
  annot_save ();
}

bool
annot_is_all_saved (void)
{
  return !unwritten;
}
