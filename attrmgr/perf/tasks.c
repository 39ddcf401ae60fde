/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "perf/tasks.h"

#include <string.h>

#include "perf/modules.h"

#define UNKNOWN_NAME "(unknown)"

/* Its strings are those of the table of names, or null.  */
struct task
{
  struct annot_task_id id;
  const char *name;
  const char *program; /* Only in a main thread.  */

  /* The label that its last sample had, and what that was made from.  */
  uint32_t label;
  const char *labelled_name, *labelled_program;
};

static hashval_t
hash_task (const void *entry)
{
  const struct task *task = entry;
  return task->id.thread;
}

static int
is_same_task (const void *left, const void *right)
{
  const struct task *a = left, *b = right;
  return a->id.thread == b->id.thread;
}

static struct task *
task_of (struct annot_tasks *tasks, struct annot_task_id id)
{
  if (!tasks->table)
    tasks->table
        = annot_new_table (hash_task, is_same_task, tasks->names.arena);
  bool is_new;
  struct task *task = annot_intern (
      tasks->table, &(struct task){ .id = { id.thread, id.thread } },
      sizeof *task, &is_new);
  if (id.process)
    task->id.process = id.process;
  return task;
}

static struct task *
main_thread (struct annot_tasks *tasks, struct annot_task_id id)
{
  return task_of (tasks, (struct annot_task_id){
                             .thread = task_of (tasks, id)->id.process });
}

void
annot_task_named (struct annot_tasks *tasks, struct annot_task_id task,
                  const char *name, bool is_exec)
{
  if (name)
    task_of (tasks, task)->name = annot_sums_add (&tasks->names, name, 0);
  if (is_exec)
    main_thread (tasks, task)->program = NULL;
}

void
annot_task_made (struct annot_tasks *tasks, struct annot_task_id task,
                 struct annot_task_id parent)
{
  struct task made = { .id = task,
                       .name = task_of (tasks, parent)->name,
                       .program = main_thread (tasks, parent)->program };
  *task_of (tasks, task) = made;
}

void
annot_task_mapped (struct annot_tasks *tasks, struct annot_task_id task,
                   const char *path)
{
  struct task *process = main_thread (tasks, task);
  if (!process->program)
    process->program = annot_file_name (path, &tasks->names);
}

uint32_t
annot_label_sample (struct annot_tasks *tasks,
                    const struct annot_sample *sample)
{
  annot_task_named (tasks, sample->task, sample->thread_name, false);
  struct task *task = task_of (tasks, sample->task);
  const struct task *process = main_thread (tasks, sample->task);
  const char *name = task->name ?: UNKNOWN_NAME;
  const char *program = process->program ?: process->name ?: name;
  if (name == task->labelled_name && program == task->labelled_program)
    return task->label;
  task->labelled_name = name;
  task->labelled_program = program;

  /* The name of a thread may stand for the program's, and have a slash.  */
  char plain[ANNOT_PROGRAM_NAME_BYTES], label[ANNOT_LABEL_BYTES];
  annot_split_label (program, plain);
  annot_make_label (label, plain, name);
  tasks->all.arena = tasks->names.arena;
  annot_sums_add (&tasks->all, label, 1);
  return task->label = annot_selects_label (&tasks->selection, label)
                           ? annot_number_label (&tasks->labels, plain, name)
                           : 0;
}
