/* SPDX-License-Identifier: MIT */
/* Whether the program has restricted its own system calls.  */
#ifndef ANNOT_CONFINEMENT_H
#define ANNOT_CONFINEMENT_H

#include <sys/prctl.h>

/* A number that changes when the calling thread gets its first seccomp filter,
   or gives up new privileges, as it must to add one without being root.  */
static inline int
annot_confinement (void)
{
  return 2 * prctl (PR_GET_SECCOMP, 0L, 0L, 0L, 0L)
         + prctl (PR_GET_NO_NEW_PRIVS, 0L, 0L, 0L, 0L);
}

#endif
