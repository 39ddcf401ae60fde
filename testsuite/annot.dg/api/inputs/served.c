/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads commands, and answers each with its process id: a number of reads to
   make, "daemon", "fork", "setuid" or "leave".  It fails if a wait for the next
   is interrupted.  */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

volatile int cell;
pid_t (*volatile make_child) (void) = fork;
static void bid_farewell (void);

int
main (void)
{
  struct epoll_event event = { EPOLLIN };
  int waiter = epoll_create (1);
  epoll_ctl (waiter, EPOLL_CTL_ADD, STDIN_FILENO, &event);
  for (char line[20]; epoll_wait (waiter, &event, 1, -1) == 1;)
    {
      if (scanf ("%19s", line) != 1)
        return 0;
      for (int reads = atoi (line); reads--;)
        cell; /* line 27 */
      if ((!strcmp (line, "daemon") && daemon (1, 1) != 0)
          || (!strcmp (line, "fork") && make_child () != 0)
          || (!strcmp (line, "setuid") && setuid (getuid ()) != 0))
        _exit (0);
      if (!strcmp (line, "leave"))
        atexit (bid_farewell), pthread_exit (NULL);
      dprintf (STDOUT_FILENO, "%d\n", getpid ());
    }
  fputs ("interrupted\n", stderr);
  return 1;
}

static void
bid_farewell (void)
{
  cell = 0;
}
