/* SPDX-License-Identifier: MIT */
/* The schedule of a sampling build: when a thread runs with probes, and what
   its counts then stand for.

   Work is measured in ticks, which are calls and iterations of loops, so the
   schedule is the same every time.  A thread's start is profiled whole.  The
   rest is cut into periods.  Each has one window with probes, at an irregular
   offset so that no loop can keep step with it:

     |  gap  | warming | counting |          gap          |

   What is counted stands for its whole period.  Periods start short and double
   a few times, so that a short program has many windows too.  */
#ifndef ANNOT_PROCESS_WINDOWS_H
#define ANNOT_PROCESS_WINDOWS_H

#include <stdint.h>

enum annot_sampling_stage
{
  ANNOT_WHOLE,
  ANNOT_GAP,
  ANNOT_WARMING,
  ANNOT_COUNTING
};

/* All zeros is at the start of a run.  */
struct annot_sampler
{
  enum annot_sampling_stage stage;
  bool has_counted;     /* Some of its periods have counted.  */
  uint64_t whole_ticks; /* Before the first period.  */
  uint64_t windows;     /* Those that have begun.  */
  uint64_t weight;      /* The period's length, in counting stages.  */
  uint64_t ticks_left;  /* In the period, after its window.  */
};

#endif
