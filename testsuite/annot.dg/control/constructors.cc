/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Code before and after main counts, whatever its priority.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -Wno-prio-ctor-dtor -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static static-pie" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"

/* Each caller has a bit of the sum to itself.  */
static __attribute__ ((noipa)) void
work (int count)
{
  READ (count); /* { dg-annot-expect reads 511 } */
}

template <int first> struct object
{
  object () { work (first); }
  ~object () { work (2 * first); }
};

static object<1> global;
static thread_local object<4> per_thread;

static __attribute__ ((constructor (1))) void
earliest ()
{
  work (16);
}

static __attribute__ ((destructor (1))) void
latest ()
{
  work (32);
}

static __attribute__ ((destructor)) void
register_late ()
{
  atexit ([] { work (64); });
}

int
main ()
{
  static object<128> local;
  join (spawn ([] (void *) -> void * { return &per_thread; }, nullptr));
}
