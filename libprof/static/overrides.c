/* SPDX-License-Identifier: MIT */
/* Interception in a static program.

   Inside the GNU C library, every exec of a path goes through __execve and
   every change of a signal's action through __sigaction.  Defining those here
   keeps its own out of the link.  */

#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/linkage.h"
#include "process/thread.h"
#include "saving/save.h"
#include "signals/handlers.h"

#pragma GCC visibility push(default)
int __sigaction (int number, const struct sigaction *action,
                 struct sigaction *old);
int __sigaltstack (const stack_t *stack, stack_t *old);
int __execve (const char *path, char *const argv[], char *const envp[]);

/* What the library's __sigaction calls.  */
int __libc_sigaction (int number, const struct sigaction *action,
                      struct sigaction *old);
#pragma GCC visibility pop

/* Make NAME, which the program may define for itself, another for TARGET.  */
#define ALSO_CALLED(target, name)                                              \
  extern __typeof (name) name                                                  \
      __attribute__ ((weak, alias (#target), visibility ("default")))

void
annot_intercept (void)
{
}

void
annot_intercept_allocators (void)
{
}

void
annot_intercept_forks (void)
{
}

int
annot_real_sigaction (int number, const struct sigaction *action,
                      struct sigaction *old)
{
  /* The library keeps the signals below SIGRTMIN for its threads.  */
  bool is_reserved = number > SIGSYS && number < SIGRTMIN;
  return __libc_sigaction (is_reserved ? NSIG : number, action, old);
}

int
__sigaction (int number, const struct sigaction *action, struct sigaction *old)
{
  return annot_sigaction (number, action, old);
}
ALSO_CALLED (__sigaction, sigaction);

int
__sigaltstack (const stack_t *stack, stack_t *old)
{
  return annot_sigaltstack (stack, old);
}
ALSO_CALLED (__sigaltstack, sigaltstack);

int
__execve (const char *path, char *const argv[], char *const envp[])
{
  annot_save ();
  return syscall (SYS_execve, path, argv, envp);
}
ALSO_CALLED (__execve, execve);

__attribute__ ((weak, visibility ("default"))) int
execveat (int folder, const char *path, char *const argv[], char *const envp[],
          int flags)
{
  annot_save ();
  return syscall (SYS_execveat, folder, path, argv, envp, flags);
}

__attribute__ ((weak, visibility ("default"))) int
fexecve (int fd, char *const argv[], char *const envp[])
{
  return execveat (fd, "", argv, envp, AT_EMPTY_PATH);
}

static void
end (int status)
{
  syscall (SYS_exit_group, status);
}

__attribute__ ((visibility ("default"))) void
_exit (int status)
{
  annot_save_and_then (end, status);
  __builtin_trap ();
}
ALSO_CALLED (_exit, _Exit);
