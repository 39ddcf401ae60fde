/* SPDX-License-Identifier: MIT */
#include "process/names.h"

#include <stdlib.h>
#include <string.h>

#include "base/kernel.h"
#include "base/number.h"
#include "base/pattern.h"
#include "process/thread.h"

/* For a later key, pthread_setspecific would call malloc.  */
#define KEYS_WITHOUT_HEAP 32

/* Written at the start, since a server may overwrite its arguments and its
   environment with a title.  */
static char program[ANNOT_PROGRAM_NAME_BYTES];
static char labels_path[PATH_MAX];

/* Changed with the lock held for writing.  A forked child keeps them.  */
static struct annot_labels labels;

/* Written by libprof's constructor.  */
static pthread_key_t ending;
static atomic_bool has_ending;

/* See ANNOT_LABELS_VARIABLE.  */
static void
announce (const char *thread)
{
  if (!*labels_path)
    return;
  char label[ANNOT_LABEL_BYTES];
  annot_make_label (label, program, thread);
  long file = syscall (SYS_openat, AT_FDCWD, labels_path,
                       O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0)
    return;
  syscall (SYS_write, file, label, strlen (label) + 1);
  syscall (SYS_close, file);
}

/* Set TEXT to the name of the thread ID, unless that cannot be read.  */
static void
read_name (pid_t id, char text[ANNOT_THREAD_NAME_BYTES])
{
  if (id == syscall (SYS_gettid))
    {
      syscall (SYS_prctl, PR_GET_NAME, text);
      return;
    }
  char path[sizeof "/proc/self/task//comm" + ANNOT_NUMBER_BYTES];
  stpcpy (annot_format_count (stpcpy (path, "/proc/self/task/"), id), "/comm");
  int file = annot_open (path);
  if (file < 0)
    return;
  long length = syscall (SYS_read, file, text, ANNOT_THREAD_NAME_BYTES);
  if (length > 0)
    text[length - 1] = '\0';
  syscall (SYS_close, file);
}

static void
update (struct annot_thread_name *name)
{
  char old[ANNOT_THREAD_NAME_BYTES];
  memcpy (old, name->text, sizeof old);
  if (name->id)
    read_name (name->id, name->text);
  name->is_judged &= strcmp (old, name->text) == 0;
}

bool
annot_names_start (void)
{
  stpncpy (program, program_invocation_short_name, sizeof program - 1);
  stpncpy (labels_path, secure_getenv (ANNOT_LABELS_VARIABLE) ?: "",
           sizeof labels_path - 1);
  announce (annot_process.threads ? annot_process.threads->name.text : "");
  return annot_chooses_name (annot_process.options.programs, program);
}

void
annot_judge_thread (struct annot_thread *thread)
{
  const char *patterns = annot_process.options.threads;
  struct annot_thread_name *name = &thread->name;
  if (!*patterns)
    return;
  update (name);
  if (name->is_judged)
    return;
  announce (name->text);
  name->is_left_out = !annot_chooses_name (patterns, name->text);
  name->is_judged = true;
}

/* Nothing could read the name later.  */
static void
note_end (void *unused)
{
  (void)unused;
  struct annot_visit visit;
  if (!annot_enter (&visit))
    return;
  pthread_rwlock_rdlock (&annot_process.lock);
  update (&visit.thread->name);
  visit.thread->name.id = 0;
  pthread_rwlock_unlock (&annot_process.lock);
  annot_leave (&visit);
}

static void
watch_caller (void)
{
  if (has_ending && annot_thread_has_area ())
    pthread_setspecific (ending, &ending);
}

void
annot_watch_threads (void)
{
  has_ending = pthread_key_create (&ending, note_end) == 0
               && ending < KEYS_WITHOUT_HEAP;
  watch_caller ();
}

void
annot_name_thread (struct annot_thread *thread)
{
  thread->name = (struct annot_thread_name){ .id = syscall (SYS_gettid) };
  update (&thread->name);
  watch_caller ();
}

void
annot_gather_contexts (struct annot_thread *thread)
{
  struct annot_process *process = &annot_process;
  struct annot_context_tree *all = &process->contexts;
  struct annot_context_tree *own = &thread->call_stack.tree;
  if (!annot_has_counted (own))
    return;
  all->enlarge = annot_enlarge;
  if (!all->count && !annot_context_tree_start (all))
    {
      process->ran_out_of_memory = true;
      return;
    }
  update (&thread->name);
  annot_move_contexts (
      all, own, annot_number_label (&labels, program, thread->name.text));
  annot_bound_tree (all);
  if (all->has_failed)
    process->ran_out_of_memory = true;
}

const struct annot_labels *
annot_thread_labels (void)
{
  return &labels;
}

void
annot_release_contexts (void)
{
  struct annot_context_tree *all = &annot_process.contexts;
  annot_unmap (all->contexts, all->capacity * sizeof *all->contexts);
  annot_unmap (all->chains, all->chain_capacity * sizeof *all->chains);
  *all = (struct annot_context_tree){ 0 };
}
