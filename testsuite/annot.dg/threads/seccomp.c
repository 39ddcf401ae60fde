/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A busy program that has forbidden itself threads gets no worker.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */

#include "../inputs/runtime.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

int
main (void)
{
  struct sock_filter rules[]
      = { BPF_STMT (BPF_LD | BPF_W | BPF_ABS, 0),
          BPF_JUMP (BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 1),
          BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
          BPF_STMT (BPF_RET | BPF_K, SECCOMP_RET_ALLOW) };
  struct sock_fprog filter = { sizeof rules / sizeof *rules, rules };
  CHECK (prctl (PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0);
  CHECK (prctl (PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
  READ (5000000); /* { dg-annot-expect reads 5000000 } */
}
