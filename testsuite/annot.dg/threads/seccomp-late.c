/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A program that has a worker forbids itself to move other threads, and then
   goes from core to core.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-unrepeatable "cores" } */

#include "../inputs/runtime.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

static void
forbid_moving_others (void)
{
  struct sock_filter rules[]
      = { BPF_STMT (BPF_LD | BPF_W | BPF_ABS, 0),
          BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, SYS_sched_setaffinity, 0, 3),
          BPF_STMT (BPF_LD | BPF_W | BPF_ABS, offsetof (struct seccomp_data, args)),
          BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, 0, 1, 0),
          BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
          BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW) };
  struct sock_fprog filter = { sizeof rules / sizeof *rules, rules };
  CHECK (prctl (PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0);
  CHECK (prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

int
main (void)
{
  READ (3000000);
  forbid_moving_others ();
  for (int round = 0; round < 4; round++)
    {
      cpu_set_t cores;
      memset (&cores, 0xff, sizeof cores);
      CPU_CLR (sched_getcpu (), &cores);
      sched_setaffinity (0, sizeof cores, &cores);
      READ (100000); /* { dg-annot-expect reads 400000 } */
    }
}
