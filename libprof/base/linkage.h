/* SPDX-License-Identifier: MIT */
/* What libprof.so and libprof.a do differently, in dynamic/ and in static/.

   Both intercept the few functions of the C library that end a process without
   running its destructors, or that would reveal libprof's signal handlers.  */
#ifndef ANNOT_BASE_LINKAGE_H
#define ANNOT_BASE_LINKAGE_H

#include <signal.h>

/* Intercept those functions from now on.  */
void annot_intercept (void);

/* In a dynamic program, intercept malloc and the other allocators.  Only the
   first call does anything.  It takes the dynamic linker's lock.  */
void annot_intercept_allocators (void);

/* Likewise for fork and daemon, but call this only once.  */
void annot_intercept_forks (void);

/* The C library's sigaction.  */
int annot_real_sigaction (int number, const struct sigaction *action,
                          struct sigaction *old);

#endif
