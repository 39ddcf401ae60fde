/* SPDX-License-Identifier: MIT */
/* What a dynamic program calls in place of some functions of the C library.  */

#include "dynamic/wrappers.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/linkage.h"
#include "lifecycle/life.h"
#include "process/thread.h"
#include "saving/save.h"
#include "signals/handlers.h"

/* sigset is still what some programs call.  */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

int
annot_real_sigaction (int number, const struct sigaction *action,
                      struct sigaction *old)
{
  return sigaction (number, action, old);
}

static __sighandler_t
after_setting (int number, __sighandler_t old)
{
  old = annot_visible_handler (number, old);
  annot_guard_signal (number);
  return old;
}

static __sighandler_t
wrap_signal (int number, __sighandler_t handler)
{
  return after_setting (number, signal (number, handler));
}

static __sighandler_t
wrap_sysv_signal (int number, __sighandler_t handler)
{
  return after_setting (number, sysv_signal (number, handler));
}

static __sighandler_t
wrap_sigset (int number, __sighandler_t handler)
{
  return after_setting (number, sigset (number, handler));
}

/* In a program that is not position-independent, the address of _exit may be
   that of the program's own PLT entry, which leads back here.  So call it.  */
static void
call_exit (int status)
{
  _exit (status);
}

static void
wrap_exit (int status)
{
  annot_save_and_then (call_exit, status);
}

#if !__GLIBC_PREREQ(2, 34)
__attribute__ ((weak, visibility ("default"))) pid_t _Fork (void);
#endif

/* This calls _Fork for the same reason.  */
static pid_t
call_fork (void)
{
  return _Fork ();
}

static pid_t
wrap_fork (void)
{
  return annot_fork_by (call_fork);
}

/* Under these names, the functions can be had whatever the headers declare.  */
#define ANNOT_WRAP(function, wrapper)                                          \
  __attribute__ ((weak, visibility ("default")))                               \
  annot_any_function real_##function __asm__(#function);
#define ANNOT_PRECEDE(function, entry)                                         \
  ANNOT_WRAP (function, ) annot_any_function annot_preceding_##function;
#include "dynamic/wrapped.def"
#undef ANNOT_WRAP
#undef ANNOT_PRECEDE

const struct annot_wrapping annot_wrappings[] = {
#define ANNOT_WRAP(function, wrapper)                                          \
  { #function, real_##function, (annot_any_function *)(wrapper) },
#define ANNOT_PRECEDE(function, entry)                                         \
  ANNOT_WRAP (function, annot_preceding_##function)
#include "dynamic/wrapped.def"
  { 0 }
};
