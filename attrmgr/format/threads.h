/* SPDX-License-Identifier: MIT */
/* The labels by which contexts say whose they are, as in "server/worker-1": the
   name of a program, and that of one of its threads.  Threads of one name share
   a label.  */
#ifndef ANNOT_FORMAT_THREADS_H
#define ANNOT_FORMAT_THREADS_H

#include <stdbool.h>
#include <stdint.h>

/* With their nulls, as the kernel limits them.  */
#define ANNOT_PROGRAM_NAME_BYTES 256
#define ANNOT_THREAD_NAME_BYTES 16
#define ANNOT_LABEL_BYTES (ANNOT_PROGRAM_NAME_BYTES + ANNOT_THREAD_NAME_BYTES)

#define ANNOT_MAX_LABELS 256

/* If this variable names a file, a probed process appends to it each label that
   it comes to have, with a null.  So the command that has selected some can
   tell what there was to choose from.  */
#define ANNOT_LABELS_VARIABLE "ANNOT_LABELS_FILE"

/* Patterns for base/pattern.h.  */
struct annot_thread_filter
{
  const char *programs, *threads;
};

/* PROGRAM has no slash.  A name that is too long is cut.  */
void annot_make_label (char label[ANNOT_LABEL_BYTES], const char *program,
                       const char *thread);

/* Set PROGRAM to the first part of LABEL, and return the second.  */
const char *annot_split_label (const char *label,
                               char program[ANNOT_PROGRAM_NAME_BYTES]);

bool annot_selects_label (const struct annot_thread_filter *selection,
                          const char *label);

/* The labels of one run.  All zeros is empty.  */
struct annot_labels
{
  uint32_t count;
  char texts[ANNOT_MAX_LABELS][ANNOT_LABEL_BYTES];
};

/* The number of the label for PROGRAM and THREAD, which is one more than its
   index.  Each label makes a file larger.  So once a program has many, the
   digits in further names of its threads become "#", and in the end further
   names become "(others)".  */
uint32_t annot_number_label (struct annot_labels *labels, const char *program,
                             const char *thread);

#endif
