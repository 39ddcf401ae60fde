/* SPDX-License-Identifier: GPL-3.0-or-later */
/* For the linker's --wrap: says that the program may use CORES cores, and
   prints the stack of each worker that starts.  */
#define _GNU_SOURCE

#include <sched.h>
#include <stdio.h>
#include <unistd.h>

int
__wrap_sched_getaffinity (pid_t thread, size_t bytes, cpu_set_t *cores)
{
  CPU_ZERO_S (bytes, cores);
  for (int core = 0; core < CORES; core++)
    CPU_SET_S (core, bytes, cores);
  return 0;
}

int
__wrap___clone (int (*body) (void *), void *stack, int flags, void *argument,
                pid_t *parent_id, void *storage, pid_t *child_id)
{
  dprintf (STDOUT_FILENO, "stack %p\n", stack);
  return clone (body, stack, flags, argument, parent_id, storage, child_id);
}
