/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the tests of libprof have in common.  Include it first.  */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile int cell;

/* Make COUNT reads, each in a turn of a loop, on the line where this stands.  */
#define READ(count) for (long turn = 0; turn < (count); turn++) (void) cell

#define CHECK(condition) \
  ((condition) ? (void) 0 : fail (__FILE__, __LINE__, #condition))

static inline void
fail (const char *file, int line, const char *condition)
{
  dprintf (STDERR_FILENO, "%s:%d: not so: %s\n", file, line, condition);
  _exit (EXIT_FAILURE);
}

/* The exit status of CHILD, or minus the signal that kills it.  */
static inline int
end_of (pid_t child)
{
  int status;
  CHECK (waitpid (child, &status, 0) == child);
  return WIFSIGNALED (status) ? -WTERMSIG (status) : WEXITSTATUS (status);
}

/* Check that a child which runs the statements after END ends so.  */
#define IN_CHILD(end, ...) \
  do \
    { \
      pid_t child = fork (); \
      if (child == 0) \
        { \
          __VA_ARGS__; \
          _exit (99); \
        } \
      CHECK (end_of (child) == (end)); \
    } \
  while (0)

static inline pthread_t
spawn (void *(*body) (void *), void *argument)
{
  pthread_t thread;
  CHECK (pthread_create (&thread, NULL, body, argument) == 0);
  return thread;
}

static inline void *
join (pthread_t thread)
{
  void *result;
  CHECK (pthread_join (thread, &result) == 0);
  return result;
}

static inline void
handle (int number, void (*handler) (int), int flags)
{
  struct sigaction action;
  memset (&action, 0, sizeof action);
  action.sa_handler = handler;
  action.sa_flags = flags;
  CHECK (sigaction (number, &action, NULL) == 0);
}

/* The size of the process's address space.  */
static inline long
mapped_pages (void)
{
  char text[100] = "";
  int fd = open ("/proc/self/statm", O_RDONLY);
  CHECK (read (fd, text, sizeof text - 1) > 0);
  close (fd);
  return atol (text);
}
