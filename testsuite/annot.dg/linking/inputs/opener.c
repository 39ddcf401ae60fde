/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "../../inputs/runtime.h"
#include <dlfcn.h>

static __attribute__ ((noipa)) void
work (void)
{
  READ (60);
}

int
main (void)
{
  work ();
  ((void (*) (void)) dlsym (dlopen ("./latecomer.so", RTLD_LAZY), "finish")) ();
}
