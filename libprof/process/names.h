/* SPDX-License-Identifier: MIT */
/* The names of the program and its threads.  They label the contexts, and the
   options "program" and "thread" select by them.

   A thread's name is read when it starts and ends, and when its counts are
   saved.  Only under the option "thread" is it also read for each batch.  */
#ifndef ANNOT_PROCESS_NAMES_H
#define ANNOT_PROCESS_NAMES_H

#include <sys/types.h>

#include "format/context-tree.h"
#include "format/threads.h"

struct annot_thread;

/* Its thread changes it under the process's lock, and others with the lock held
   for writing.  */
struct annot_thread_name
{
  pid_t id; /* 0 once the thread has ended.  */
  char text[ANNOT_THREAD_NAME_BYTES];
  bool is_judged;   /* TEXT has been tried against the options.  */
  bool is_left_out; /* Those do not select it.  */
};

/* Once the options are known, return whether they select this program.  */
bool annot_names_start (void);

/* Let threads be heard of as they end.  The C library is ready.  */
void annot_watch_threads (void);

/* The rest need the lock, and from annot_name_thread on, for writing.  */

/* If the options select threads, find out whether THREAD is one of them.  */
void annot_judge_thread (struct annot_thread *thread);

/* THREAD has become the caller's.  */
void annot_name_thread (struct annot_thread *thread);

/* Move the contexts of THREAD, under its label, to those of the process.  */
void annot_gather_contexts (struct annot_thread *thread);

/* The labels that those contexts have.  */
const struct annot_labels *annot_thread_labels (void);

/* Free the contexts that have been gathered.  */
void annot_release_contexts (void);

#endif
