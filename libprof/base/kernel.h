/* SPDX-License-Identifier: MIT */
/* Requests that go straight to the kernel.  The C library's functions may be
   cancellation points or be replaced by the program, and the worker is a thread
   that the C library does not know of.  */
#ifndef ANNOT_BASE_KERNEL_H
#define ANNOT_BASE_KERNEL_H

#include <fcntl.h>
#include <limits.h>
#include <linux/futex.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Open PATH for reading, or return -1.  */
static inline int
annot_open (const char *path)
{
  return syscall (SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
}

static inline pid_t
annot_thread_id (void)
{
  return syscall (SYS_gettid);
}

/* Sleep while *WORD is VALUE, for at most LIMIT unless that is null.  This may
   also return for no reason.  */
static inline void
annot_wait_while (atomic_uint *word, unsigned value,
                  const struct timespec *limit)
{
  syscall (SYS_futex, word, FUTEX_WAIT, value, limit);
}

static inline void
annot_wake (atomic_uint *word)
{
  syscall (SYS_futex, word, FUTEX_WAKE, INT_MAX);
}

static inline bool
annot_has_seccomp_filter (void)
{
  return prctl (PR_GET_SECCOMP, 0L, 0L, 0L, 0L) > 0;
}

/* A number that changes when the calling thread gets its first seccomp filter,
   or gives up new privileges, as it must to add one without being root.  */
static inline int
annot_confinement (void)
{
  return 2 * annot_has_seccomp_filter ()
         + prctl (PR_GET_NO_NEW_PRIVS, 0L, 0L, 0L, 0L);
}

#endif
