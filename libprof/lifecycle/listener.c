/* SPDX-License-Identifier: MIT */
/* The listener of machine/control.h.  Unlike a worker, it is a thread of the C
   library's, since saving needs that library.  */

#include "lifecycle/life.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/kernel.h"
#include "machine/control.h"
#include "process/thread.h"
#include "saving/destination.h"

_Static_assert(__ANNOT_DUMP + 1 == ANNOT_CONTROL_COMMANDS, "the commands");

#define SIGNAL_BIT(number) (UINT64_C (1) << ((number)-1))

/* By this signal, the C library has each thread follow a setuid.  */
#define SETXID_SIGNAL 33

static void
answer (unsigned ticket, bool is_done)
{
  char name[ANNOT_LISTENER_NAME_BYTES];
  snprintf (name, sizeof name, ANNOT_LISTENER_NAME, ticket,
            is_done ? ANNOT_CONTROL_DONE : ANNOT_CONTROL_FAILED);
  prctl (PR_SET_NAME, name);
}

static bool
carry_out (enum __annot_command command)
{
  return annot_obey (command, NULL)
         && (command != __ANNOT_DUMP || !annot_destination_has_failed ());
}

/* Whether all the program's threads have left by pthread_exit, so that only the
   listener keeps it alive.  The first thread then stays in the list, but has no
   executable.  The folder has two links of its own.  */
static bool
is_last_thread (void)
{
  struct stat status;
  return stat ("/proc/self/task", &status) == 0 && status.st_nlink == 2 + 2
         && readlink ("/proc/self/exe", &(char){ 0 }, 1) < 0 && errno == ENOENT;
}

static void *
listen_for_commands (void *unused)
{
  const uint64_t blocked = ~SIGNAL_BIT (SETXID_SIGNAL);
  const uint64_t awaited = SIGNAL_BIT (ANNOT_CONTROL_SIGNAL);
  annot_stay_uncounted ();
  syscall (SYS_rt_sigprocmask, SIG_SETMASK, &blocked, NULL, sizeof blocked);
  answer (0, true);
  do
    {
      siginfo_t request;
      if (syscall (SYS_rt_sigtimedwait, &awaited, &request,
                   &(struct timespec){ .tv_sec = 1 }, sizeof awaited)
              < 0
          || request.si_code != SI_QUEUE)
        continue;
      unsigned ticket = request.si_value.sival_int;
      answer (ticket, carry_out (ticket % ANNOT_CONTROL_COMMANDS));
    }
  while (!is_last_thread ());
  return unused;
}

void
annot_start_listener (void)
{
  static _Atomic pid_t served;
  struct annot_visit visit;
  if (annot_process.phase != ANNOT_PROFILING
      || !annot_process.options.takes_commands || !annot_is_own_process ()
      || atomic_exchange (&served, annot_process.id) == annot_process.id
      || !annot_enter (&visit))
    return;

  pthread_t listener;
  if (pthread_create (&listener, NULL, listen_for_commands, NULL) == 0)
    pthread_detach (listener);
  else
    annot_warn ("control=yes: cannot start a thread", NULL);
  annot_leave (&visit);
}
