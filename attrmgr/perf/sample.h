/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One sample, as `perf script' prints it.  Any of its fields may have been
   left out.  Here and in the rest of perf/, arenas must never fail.  */
#ifndef ANNOT_PERF_SAMPLE_H
#define ANNOT_PERF_SAMPLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The call paths of the inline script have this many calls, and a path of
   branches this many steps.  */
#define ANNOT_PATH_LENGTH 4

/* Frames further out are dropped.  */
#define ANNOT_MAX_FRAMES 1024

/* No processor keeps more.  */
#define ANNOT_MAX_BRANCHES 64

/* What the address of a location counts from.  */
enum annot_address_kind
{
  ANNOT_AT_RUN_TIME,
  ANNOT_IN_FILE, /* It is an offset into the module's file.  */
  ANNOT_IN_STACK /* It is one of those two, by the version of perf.  */
};

/* An instruction.  */
struct annot_location
{
  const char *module; /* Or null, as is SYMBOL.  */
  const char *symbol;
  uint64_t address;
  uint64_t offset; /* From the start of the symbol.  */
  bool has_address, has_offset;
  enum annot_address_kind kind;
  bool is_inlined; /* SYMBOL is from debug information; OFFSET is not.  */
};

struct annot_branch
{
  struct annot_location from, to;
  bool is_mispredicted;
  bool is_wrong_path; /* The processor ran it on a guess, and undid it.  */
};

/* Either is 0 if it is not given.  */
struct annot_task_id
{
  uint32_t process, thread;
};

struct annot_sample
{
  struct annot_task_id task;
  const char *thread_name; /* Or null.  */

  const char *event; /* Empty if it is not given.  */
  uint64_t period;   /* The events that the sample stands for.  */
  double seconds;    /* Negative if it is not given.  */
  bool missed_d1;    /* It is of an access, and says so.  */

  /* Where it was taken, and then the return addresses.  */
  struct annot_location frames[ANNOT_MAX_FRAMES];
  size_t n_frames;
  bool has_stack; /* Though it may be of one frame.  */

  struct annot_branch branches[ANNOT_MAX_BRANCHES]; /* Newest first.  */
  size_t n_branches;
};

#endif
