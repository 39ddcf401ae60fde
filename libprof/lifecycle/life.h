/* SPDX-License-Identifier: MIT */
/* The life of a probed process, which runs from constructors and probes.  */
#ifndef ANNOT_LIFECYCLE_LIFE_H
#define ANNOT_LIFECYCLE_LIFE_H

#include <sys/types.h>

#include "annot.h"

/* Call MAKE_CHILD, which is like fork but runs no handlers, with libprof's.  */
pid_t annot_fork_by (pid_t (*make_child) (void));

/* commands.c: carry out COMMAND, and return whether the program is being
   profiled.  Only __ANNOT_READ uses EVENTS.  */
int annot_obey (enum __annot_command command, struct annot_events *events);

/* listener.c: under control=yes, start this process's listener unless it has
   one.  That calls malloc.  */
void annot_start_listener (void);

#endif
