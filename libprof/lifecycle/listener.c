/* SPDX-License-Identifier: MIT */
/* The listener of machine/control.h.  Unlike a worker, it is a thread of the C
   library's, since saving needs that library.  */

#include "lifecycle/life.h"

#include <stdio.h>

#include "base/kernel.h"
#include "base/linkage.h"
#include "machine/control.h"
#include "process/thread.h"
#include "saving/destination.h"
#include "saving/save.h"

_Static_assert(__ANNOT_DUMP + 1 == ANNOT_CONTROL_COMMANDS, "the commands");

#define SIGNAL_BIT(number) (UINT64_C (1) << ((number)-1))

/* By this signal, the C library has each thread follow a setuid.  */
#define SETXID_SIGNAL 33

/* The process that has had a listener.  Whoever sets this owns the rest.  */
static _Atomic pid_t served;
static pthread_t listener;
static atomic_uint listener_id; /* Zero until it is ready.  */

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
         && (command != __ANNOT_DUMP || annot_is_all_saved ());
}

/* The signal without a ticket tells it to end.  */
static void *
listen_for_commands (void *unused)
{
  const uint64_t blocked = ~SIGNAL_BIT (SETXID_SIGNAL);
  const uint64_t awaited = SIGNAL_BIT (ANNOT_CONTROL_SIGNAL);
  annot_stay_uncounted ();
  syscall (SYS_rt_sigprocmask, SIG_SETMASK, &blocked, NULL, sizeof blocked);
  answer (0, true);
  listener_id = annot_thread_id ();
  annot_wake (&listener_id);

  for (siginfo_t request;;)
    {
      if (syscall (SYS_rt_sigtimedwait, &awaited, &request, NULL,
                   sizeof awaited)
          < 0)
        continue;
      if (request.si_code != SI_QUEUE)
        return unused;
      unsigned ticket = request.si_value.sival_int;
      answer (ticket, carry_out (ticket % ANNOT_CONTROL_COMMANDS));
    }
}

/* The thread that started the listener is leaving by pthread_exit.  If the
   listener stayed, the process would outlive the program's last thread.  */
static void
end_listener (void *unused)
{
  (void)unused;
  if (served == getpid () && listener_id
      && syscall (SYS_tgkill, served, listener_id, ANNOT_CONTROL_SIGNAL) == 0)
    pthread_join (listener, NULL);
}

static bool
start_thread (bool is_first)
{
  static pthread_key_t starter;
  if (is_first)
    annot_intercept_forks ();
  listener_id = 0;
  if ((is_first && pthread_key_create (&starter, end_listener) != 0)
      || pthread_setspecific (starter, &listener) != 0
      || pthread_create (&listener, NULL, listen_for_commands, NULL) != 0)
    return false;
  while (!listener_id)
    annot_wait_while (&listener_id, 0, NULL);
  return true;
}

void
annot_start_listener (void)
{
  struct annot_visit visit;
  if (annot_process.phase != ANNOT_PROFILING
      || !annot_process.options.takes_commands || !annot_is_own_process ()
      || annot_is_newly_confined () || !annot_enter (&visit))
    return;
  pid_t earlier = atomic_exchange (&served, annot_process.id);
  if (earlier != annot_process.id && !start_thread (!earlier))
    annot_warn ("control=yes: cannot start a thread", NULL);
  annot_leave (&visit);
}
