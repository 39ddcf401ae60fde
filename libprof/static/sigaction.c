/* SPDX-License-Identifier: MIT */
/* Intercepting changes of a signal's action in a static program.

   Inside the GNU C library, all go through __libc_sigaction, and the program's
   come there by way of __sigaction.  Defining both here keeps the library's own
   out of the link.  */

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/linkage.h"
#include "cpu.h"
#include "signals/handlers.h"
#include "static/alias.h"

#pragma GCC visibility push(default)
int __sigaction (int number, const struct sigaction *action,
                 struct sigaction *old);
int __libc_sigaction (int number, const struct sigaction *action,
                      struct sigaction *old);
#pragma GCC visibility pop

/* An older library's libpthread.a defines both functions too, in an object that
   cannot be kept out.  The linker prints this beside its errors about them.  */
#if !__GLIBC_PREREQ(2, 34)
static const char advice[]
    __attribute__ ((used, section (".gnu.warning.__annot_attach")))
    = "annot needs glibc 2.34 or later for a static link; leave out -static";
#endif

struct kernel_action
{
  __sighandler_t handler;
  unsigned long flags;
  void (*restorer) (void);
  uint64_t mask;
};

static int
ask_kernel (int number, const struct sigaction *action, struct sigaction *old)
{
  struct kernel_action wanted = { .restorer = annot_signal_return }, had;
  if (action)
    {
      wanted.handler = action->sa_handler;
      wanted.flags = (unsigned)action->sa_flags | ANNOT_SA_RESTORER;
      memcpy (&wanted.mask, &action->sa_mask, sizeof wanted.mask);
    }
  if (syscall (SYS_rt_sigaction, number, action ? &wanted : NULL, &had,
               sizeof had.mask)
      != 0)
    return -1;
  if (old)
    {
      *old = (struct sigaction){ .sa_handler = had.handler,
                                 .sa_flags = (int)had.flags,
                                 .sa_restorer = had.restorer };
      memcpy (&old->sa_mask, &had.mask, sizeof had.mask);
    }
  return 0;
}

int
annot_real_sigaction (int number, const struct sigaction *action,
                      struct sigaction *old)
{
  /* The library keeps the signals below SIGRTMIN for its threads.  */
  bool is_reserved = number > SIGSYS && number < SIGRTMIN;
  return ask_kernel (is_reserved ? NSIG : number, action, old);
}

int
__sigaction (int number, const struct sigaction *action, struct sigaction *old)
{
  return annot_sigaction (number, action, old);
}
ANNOT_ALSO_CALLED (__sigaction, sigaction);

/* From glibc 2.41 on, abort comes straight here to restore the default.  */
int
__libc_sigaction (int number, const struct sigaction *action,
                  struct sigaction *old)
{
  return (number == SIGABRT ? annot_sigaction : ask_kernel) (number, action,
                                                             old);
}
