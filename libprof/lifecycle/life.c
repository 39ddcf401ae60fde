/* SPDX-License-Identifier: MIT */
/* The life of a probed process: its start, modules that come and go, fork,
   and its end.  */

#include "lifecycle/life.h"

#include <stdlib.h>

#include "base/kernel.h"
#include "base/linkage.h"
#include "process/thread.h"
#include "process/worker.h"
#include "recording/hooks/hooks.h"
#include "saving/destination.h"
#include "saving/save.h"
#include "signals/handlers.h"

static struct annot_process *const process = &annot_process;

/* Whether this thread has run libprof's destructor.  */
static _Thread_local bool is_exiting
    __attribute__ ((tls_model ("initial-exec")));

/* Whether libprof's constructor has run.  */
static bool is_constructed;

/* The visit that lasts from before a fork until after it.  Under CHANGING.  */
static struct annot_visit fork_visit;

static void
before_fork (void)
{
  struct annot_visit visit = { 0 };
  if (!annot_enter (&visit))
    return;
  pthread_mutex_lock (&process->changing);
  if (process->has_had_threads)
    annot_worker_finish ();
  else
    annot_worker_dismiss ();
  fork_visit = visit;
}

static void
after_fork (void)
{
  struct annot_visit visit = fork_visit;
  pthread_mutex_unlock (&process->changing);
  annot_leave (&visit);
}

static void
after_fork_in_child (void)
{
  process->lock = (pthread_rwlock_t)ANNOT_FRESH_LOCK;
  process->last_level.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  annot_worker_after_fork ();
  annot_threads_after_fork (&fork_visit);
  memset (process->saved_totals, 0, sizeof process->saved_totals);
  annot_save_start (false);
  annot_destination_after_fork ();
  after_fork ();
}

pid_t
annot_fork_by (pid_t (*make_child) (void))
{
  before_fork ();
  pid_t child = make_child ();
  fork_visit.saved_errno = errno;
  (child ? after_fork : after_fork_in_child) ();
  return child;
}

static enum annot_phase
start (void)
{
  struct annot_error error;
  if (!annot_options_parse (&process->options, secure_getenv ("ANNOT_OPTIONS"),
                            &error))
    {
      annot_warn ("no profile: ANNOT_OPTIONS: ", error.message, NULL);
      return ANNOT_GIVEN_UP;
    }
  if (!annot_destination_start ())
    return ANNOT_GIVEN_UP;

  process->first_confinement = annot_confinement ();
  process->is_counting = process->options.counts_from_start;
  if (!annot_last_level_start (&process->last_level, &process->options)
      || !annot_code_start (&process->code, &process->options.machine))
    {
      annot_warn ("no profile: out of memory", NULL);
      return ANNOT_GIVEN_UP;
    }
  annot_save_start (true);
  annot_guard_signals ();
  return ANNOT_PROFILING;
}

/* The module that is loaded at ENTRY, or null.  */
static struct annot_module *
find_module (const struct annot_module_entry *entry)
{
  struct annot_module *module = process->modules;
  while (module && module->entry != entry)
    module = module->next;
  return module;
}

/* Register MODULE, or else close it.  A library that has been here before takes
   up its old ids and counts, so that no number of dlopens makes the tables
   grow.  If memory runs out, return false; the module then runs uncounted.  */
static bool
add_module (struct annot_module *module)
{
  struct annot_module **link = &process->modules;
  for (; *link; link = &(*link)->next)
    if (annot_module_reload (*link, module))
      {
        annot_module_close (module);
        return true;
      }

  for (size_t i = 0; i < module->n_functions; i++)
    {
      const struct annot_function_entry *entry = module->functions[i].entry;
      if (entry->replaces != ANNOT_NO_INDEX)
        annot_replaced_functions |= UINT64_C (1) << entry->replaces;
      process->announces_all
          |= !entry->has_twin
             || (entry->has_own_allocator && process->options.tracks_data);
    }
  if (!annot_code_add (&process->code, module, &process->options))
    {
      annot_module_close (module);
      return false;
    }
  if (process->options.tracks_data)
    annot_add_calls (&process->last_level.objects, module,
                     process->code.roles.at);
  *link = module;
  return true;
}

/* Under data=yes, these paint the map of objects.  Pending events go first:
   they may be for what was at those addresses before, or for blocks that a new
   thread is about to use.  */

static bool
add_globals (const struct annot_module *module)
{
  if (!process->options.tracks_data)
    return true;
  annot_simulate_all ();
  return annot_add_globals (&process->last_level.objects, module);
}

static void
add_stack (void)
{
  annot_simulate_all ();
  if (!annot_add_stack (&process->last_level.objects))
    process->ran_out_of_memory = true;
}

/* The lock is held for writing.  */
static void
give_up (const char *reason)
{
  if (process->phase == ANNOT_PROFILING)
    annot_warn ("no profile: ", reason, NULL);
  process->phase = ANNOT_GIVEN_UP;
}

/* Register the module ENTRY.  The lock is held for writing, but is let go
   while the dynamic linker is asked about the module.  */
static void
register_module (const struct annot_module_entry *entry)
{
  if (!annot_module_is_readable (entry))
    {
      /* Its probes would write anywhere.  */
      annot_warn ("cannot run a program that was probed by another version of "
                  "annot; rebuild all of it",
                  NULL);
      syscall (SYS_exit_group, EXIT_FAILURE);
    }

  if (!annot_module_has_tables (entry))
    give_up ("the linker must lay out the sections annot_table_start, "
             "annot_tables and annot_tables_end in that order");

  annot_unlock_process ();
  struct annot_module *module = annot_module_open (entry);
  annot_lock_process ();

  if (!module)
    process->ran_out_of_memory = true;
  else if (find_module (entry))
    annot_module_close (module);
  else
    {
      bool has_globals = add_globals (module);
      if (!add_module (module) || !has_globals)
        process->ran_out_of_memory = true;
    }
}

/* A program's own malloc or strlen may be called before the C library knows
   the program's name.  The module's constructor will attach again.  */
static bool
libc_has_started (void)
{
  return is_constructed || *program_invocation_name;
}

/* The module ENTRY or the calling thread is new.  Called by __annot_attach.  */
void
annot_attach (const struct annot_module_entry *entry)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return;

  annot_lock_process ();
  bool starts = process->phase == ANNOT_UNSTARTED && libc_has_started ();
  if (starts)
    process->phase = start ();
  if (process->phase == ANNOT_PROFILING && !find_module (entry))
    register_module (entry);
  *(ptrdiff_t *)annot_follow (&entry->ready) = annot_ready_offset ();
  bool tracks_data
      = process->phase == ANNOT_PROFILING && process->options.tracks_data;
  if (tracks_data)
    add_stack ();
  annot_unlock_process ();
  if (tracks_data)
    annot_intercept_allocators ();
  annot_leave (&visit);
  if (starts)
    annot_start_listener ();
}

/* The last destructor of the module ENTRY has run.  A library may be about to
   vanish, but the program stays, and libraries may still call into it.  */
__attribute__ ((visibility ("default"))) void
__annot_detach (const struct annot_module_entry *entry)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return;

  annot_lock_process ();
  struct annot_module *module = find_module (entry);
  annot_begin_essential_work ();
  if (module && !module->is_program && !annot_module_unload (module))
    give_up ("out of memory");
  annot_end_essential_work ();
  annot_unlock_process ();
  annot_leave (&visit);

  if (is_exiting)
    annot_save ();
}

static void
construct (void)
{
  is_constructed = true;
  annot_intercept ();
  pthread_atfork (before_fork, after_fork, after_fork_in_child);
  at_quick_exit (annot_save);
}

static void
destroy (void)
{
  is_exiting = true;
  annot_save ();
}

/* In a static link, these priorities come before and after all of the
   program's.  The attributes "constructor" and "destructor" refuse them.  */
static void (*const constructor) (void)
    __attribute__ ((used, section (".init_array.00000")))
    = construct;
static void (*const destructor) (void)
    __attribute__ ((used, section (".fini_array.00000")))
    = destroy;
