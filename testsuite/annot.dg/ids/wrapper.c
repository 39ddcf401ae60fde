/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An artificial wrapper is charged to its call, and is no step in the stack
   of what it calls.  */
/* { dg-options "-O2 -fplugin-arg-annot-dump=dump" } */

static inline int
helper (int *p)
{
  return *p;
}

static inline __attribute__ ((always_inline, artificial)) int
wrapper (int *p, int *q)
{
  return helper (p) + *q;
}

int
user (int *p, int *q)
{
  return wrapper (p, q);
}

/* { dg-final { scan-file dump {^copy\thelper<user:1\t1\t} } } */
/* { dg-final { scan-file-not dump {^copy\t(wrapper<|.*<wrapper:\d+<)} } } */
