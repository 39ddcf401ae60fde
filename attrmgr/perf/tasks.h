/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The processes and threads of a recording, and what they are called.  A
   process's program is the first code that it maps after an exec.  Where perf's
   text leaves that out, it goes by the name of its main thread.  */
#ifndef ANNOT_PERF_TASKS_H
#define ANNOT_PERF_TASKS_H

#include "format/threads.h"
#include "perf/sample.h"
#include "support/weights.h"

/* Set the arena of NAMES, and any SELECTION; zero the rest.  */
struct annot_tasks
{
  struct annot_sums names;
  struct annot_thread_filter selection;
  htab_t table;
  struct annot_labels labels; /* Of the samples that were selected.  */
  struct annot_sums all;      /* The labels of all samples.  */
};

/* TASK has taken NAME, which is null if it is not known.  */
void annot_task_named (struct annot_tasks *tasks, struct annot_task_id task,
                       const char *name, bool is_exec);

void annot_task_made (struct annot_tasks *tasks, struct annot_task_id task,
                      struct annot_task_id parent);

/* TASK has mapped code from the file at PATH.  */
void annot_task_mapped (struct annot_tasks *tasks, struct annot_task_id task,
                        const char *path);

/* The number of the label of SAMPLE, or 0 if it is not selected.  */
uint32_t annot_label_sample (struct annot_tasks *tasks,
                             const struct annot_sample *sample);

#endif
