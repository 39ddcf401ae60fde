/* SPDX-License-Identifier: MIT */
/* Interception in a static program.

   Inside the GNU C library, every exec of a path goes through __execve.
   Defining that and the others here keeps its own out of the link.  */

#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/linkage.h"
#include "process/thread.h"
#include "saving/save.h"
#include "static/alias.h"

#pragma GCC visibility push(default)
int __sigaltstack (const stack_t *stack, stack_t *old);
int __execve (const char *path, char *const argv[], char *const envp[]);
#pragma GCC visibility pop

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
__sigaltstack (const stack_t *stack, stack_t *old)
{
  return annot_sigaltstack (stack, old);
}
ANNOT_ALSO_CALLED (__sigaltstack, sigaltstack);

int
__execve (const char *path, char *const argv[], char *const envp[])
{
  annot_save ();
  return syscall (SYS_execve, path, argv, envp);
}
ANNOT_ALSO_CALLED (__execve, execve);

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
ANNOT_ALSO_CALLED (_exit, _Exit);
