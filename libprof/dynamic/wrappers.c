/* SPDX-License-Identifier: MIT */
/* What a dynamic program calls in place of some functions of the C library.  */

#include "dynamic/wrappers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "fatal.h"
#include "linkage.h"
#include "save.h"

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
  annot_guard_signal (number);
  return annot_visible_handler (old);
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

static void
wrap_exit (int status)
{
  annot_save_and_then (_exit, status);
}

#define ANNOT_SAVE_BEFORE(function) annot_wrapper annot_saving_##function;
#include "dynamic/saving.def"
#undef ANNOT_SAVE_BEFORE

annot_wrapper *
annot_wrapper_of (const char *name)
{
  static const struct
  {
    const char *name;
    annot_wrapper *wrapper;
  } wrappers[] = {
    { "_exit", (annot_wrapper *)wrap_exit },
    { "_Exit", (annot_wrapper *)wrap_exit },
    { "sigaction", (annot_wrapper *)annot_sigaction },
    { "sigaltstack", (annot_wrapper *)annot_sigaltstack },
    { "signal", (annot_wrapper *)wrap_signal },
    { "bsd_signal", (annot_wrapper *)wrap_signal },
    { "sysv_signal", (annot_wrapper *)wrap_sysv_signal },
    { "__sysv_signal", (annot_wrapper *)wrap_sysv_signal },
    { "sigset", (annot_wrapper *)wrap_sigset },
#define ANNOT_SAVE_BEFORE(function) { #function, annot_saving_##function },
#include "dynamic/saving.def"
#undef ANNOT_SAVE_BEFORE
  };

  for (size_t i = 0; i < sizeof wrappers / sizeof *wrappers; i++)
    if (*name == *wrappers[i].name && strcmp (name, wrappers[i].name) == 0)
      return wrappers[i].wrapper;
  return NULL;
}
