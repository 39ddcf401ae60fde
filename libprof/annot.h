/* SPDX-License-Identifier: MIT */
/* What a program can ask of annot while it runs.

   Nothing need be linked for this header.  In a program that is not probed,
   all but annot_time do nothing.  Each call acts on all threads, and must not
   be made from a signal handler.  */
#ifndef ANNOT_H
#define ANNOT_H

#include <stdint.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
extern "C"
{
#endif

  /* Totals of the events that reports list under these names.  One that the
     machine does not measure is zero.  */
  struct annot_events
  {
    uint64_t instructions, reads, writes, prefetches;
    uint64_t i1_misses, d1_misses, l2_misses, ll_misses;
    uint64_t branches, mispredicts, indirect_branches, indirect_mispredicts;
    uint64_t predicates, squashes;
    uint64_t stall_cycles;
  };

  enum __annot_command
  {
    __ANNOT_START,
    __ANNOT_STOP,
    __ANNOT_RESET,
    __ANNOT_DUMP,
    __ANNOT_READ
  };

  /* Every probed object defines this.  */
  extern int __annot_order (enum __annot_command, struct annot_events *)
      __attribute__ ((__weak__, __visibility__ ("hidden")));

#define __ANNOT_INLINE                                                         \
  static __inline__ __attribute__ ((__always_inline__, __artificial__))

  __ANNOT_INLINE int
  __annot_give (enum __annot_command order, struct annot_events *events)
  {
    return __annot_order && __annot_order (order, events);
  }

  /* Count from here on.  A program counts from its start, unless it has the
     option start=no.  */
  __ANNOT_INLINE void
  annot_start (void)
  {
    __annot_give (__ANNOT_START, NULL);
  }

  /* Count nothing until annot_start.  The caches and predictors go on following
     the program, so that they are warm then.  */
  __ANNOT_INLINE void
  annot_stop (void)
  {
    __annot_give (__ANNOT_STOP, NULL);
  }

  /* Forget the counts so far, apart from any that are already in the file.  */
  __ANNOT_INLINE void
  annot_reset (void)
  {
    __annot_give (__ANNOT_RESET, NULL);
  }

  /* Add the counts so far to the file now.  They are not added again.  */
  __ANNOT_INLINE void
  annot_dump (void)
  {
    __annot_give (__ANNOT_DUMP, NULL);
  }

  /* Put in EVENTS the counts since the start or the last annot_reset.  Return
     1, or 0 with all counts zero if the program is not being profiled.  */
  __ANNOT_INLINE int
  annot_read (struct annot_events *events)
  {
    if (__annot_give (__ANNOT_READ, events))
      return 1;
    memset (events, 0, sizeof *events);
    return 0;
  }

  /* The processor time of one call of FUNCTION, in seconds, or -1 if there is
     no clock or RELATIVE_ERROR is not above zero.  The number of calls is
     doubled until the clock's tick is no more than RELATIVE_ERROR of their
     time.  */
  static __inline__ double
  annot_time (void (*function) (void), double relative_error)
  {
    void (*volatile call) (void) = function;
    clock_t start = clock (), tick, elapsed;
    uint64_t calls, i;
    if (start == (clock_t)-1 || !(relative_error > 0))
      return -1;
    while ((tick = clock () - start) == 0)
      continue;

    for (calls = 1;; calls *= 2)
      {
        start = clock ();
        for (i = 0; i < calls; i++)
          call ();
        elapsed = clock () - start;
        /* The true time is within a tick of that.  */
        if ((double)(elapsed - tick) * relative_error >= (double)tick)
          return (double)elapsed / CLOCKS_PER_SEC / (double)calls;
      }
  }

#undef __ANNOT_INLINE

#ifdef __cplusplus
}
#endif

#endif
