/* SPDX-License-Identifier: MIT */
/* The life of a probed process: its start, modules that come and go, fork,
   and its end.  */

#include "process.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "destination.h"
#include "fatal.h"
#include "linkage.h"
#include "save.h"
#include "thread.h"

/* Busy threads must not keep the lock from one that wants to exit.  */
#define FRESH_LOCK PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP

struct annot_process annot_process = {
  .lock = FRESH_LOCK,
  .last_level.lock = PTHREAD_MUTEX_INITIALIZER,
};
static struct annot_process *const process = &annot_process;

/* Whether libprof's destructor has run.  */
static atomic_bool has_ended;

/* The visit that lasts from before a fork until after it.  Under the lock.  */
static struct annot_visit fork_visit;

static void
before_fork (void)
{
  struct annot_visit visit = { 0 };
  if (!annot_enter (&visit))
    return;
  pthread_rwlock_wrlock (&process->lock);
  fork_visit = visit;
}

static void
after_fork_in_parent (void)
{
  struct annot_visit visit = fork_visit;
  pthread_rwlock_unlock (&process->lock);
  annot_leave (&visit);
}

static void
after_fork_in_child (void)
{
  process->lock = (pthread_rwlock_t)FRESH_LOCK;
  annot_threads_after_fork (&fork_visit);
  annot_save_start (false);
  annot_destination_after_fork ();
  annot_leave (&fork_visit);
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

  const struct annot_cache_geometry *shape
      = &process->options.machine.caches[ANNOT_LLCACHE];
  uint64_t *storage = annot_map (annot_cache_bytes (shape));
  process->last_level.cache = annot_cache_make (shape, storage);
  if (!storage || !annot_code_start (&process->code))
    {
      annot_warn ("no profile: out of memory", NULL);
      return ANNOT_GIVEN_UP;
    }
  annot_save_start (true);
  annot_guard_signals ();
  return ANNOT_PROFILING;
}

/* The link in the list of modules that points to ENTRY's, or its end.  */
static struct annot_module **
find_module (const struct annot_module_entry *entry)
{
  struct annot_module **link = &process->modules;
  while (*link && (*link)->entry != entry)
    link = &(*link)->next;
  return link;
}

static enum annot_phase
add_module (const struct annot_module_entry *entry)
{
  if (!annot_module_is_readable (entry))
    {
      annot_warn ("no profile: the program was probed by another version of "
                  "annot; rebuild all of it",
                  NULL);
      return ANNOT_GIVEN_UP;
    }
  struct annot_module *module = annot_module_open (entry);
  if (!module || !annot_code_add (&process->code, module, &process->options))
    {
      annot_warn ("no profile: out of memory", NULL);
      return ANNOT_GIVEN_UP;
    }

  for (size_t i = 0; i < module->n_functions; i++)
    if (module->functions[i].entry->replaces != ANNOT_NO_INDEX)
      process->replaced_functions |= UINT64_C (1)
                                     << module->functions[i].entry->replaces;
  *find_module (entry) = module;
  annot_intercept ();
  return ANNOT_PROFILING;
}

/* The dynamic linker calls a program's own malloc before it starts the C
   library.  The module's constructor will attach again.  */
static bool
libc_has_started (void)
{
  return environ || *program_invocation_name;
}

/* A thread has entered the module ENTRY for the first time.  Called by
   __annot_attach.  */
void annot_attach (const struct annot_module_entry *entry);

void
annot_attach (const struct annot_module_entry *entry)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return;

  pthread_rwlock_wrlock (&process->lock);
  if (process->phase == ANNOT_UNSTARTED && libc_has_started ())
    process->phase = start ();
  if (process->phase == ANNOT_PROFILING && !*find_module (entry))
    process->phase = add_module (entry);
  pthread_rwlock_unlock (&process->lock);
  annot_leave (&visit);
}

/* The last destructor of the module ENTRY has run.  A library may be about to
   vanish, but the program stays, and libraries may still call into it.  */
__attribute__ ((visibility ("default"))) void
__annot_detach (const struct annot_module_entry *entry);

void
__annot_detach (const struct annot_module_entry *entry)
{
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return;

  pthread_rwlock_wrlock (&process->lock);
  struct annot_module **link = find_module (entry), *module = *link;
  if (module && !module->is_program)
    {
      if (process->phase == ANNOT_PROFILING)
        annot_save_later (module);
      *link = module->next;
      annot_module_close (module);
    }
  pthread_rwlock_unlock (&process->lock);
  annot_leave (&visit);

  if (has_ended)
    annot_save ();
}

static void
construct (void)
{
  pthread_atfork (before_fork, after_fork_in_parent, after_fork_in_child);
  at_quick_exit (annot_save);
}

static void
destroy (void)
{
  has_ended = true;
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
