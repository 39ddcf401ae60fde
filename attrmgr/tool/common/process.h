/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Starting other programs, and waiting for them.  */
#ifndef ANNOT_TOOL_COMMON_PROCESS_H
#define ANNOT_TOOL_COMMON_PROCESS_H

#include <signal.h>
#include <stdbool.h>
#include <stdio.h>

/* How to start a program.  Only ARGV is needed.  */
struct launch
{
  char *const *argv;
  const char *path;         /* By default argv[0], which is sought in PATH.  */
  char *const *environment; /* By default ours.  */
  const int *streams;       /* Its standard input, output and error.  */
  const sigset_t *mask;     /* The signals that it starts with blocked.  */
  int death_signal;         /* It is sent this if we die.  */
  bool has_own_group; /* So keys typed at the terminal do not reach it.  */

  /* Null, or called in the new process just before the program starts.  */
  void (*prepare) (const void *context);
  const void *context;
};

/* Return the new process, or -1 with errno set.  */
pid_t start_process (struct launch launch);

/* Start a program whose output we read from *OUTPUT, or exit.  INPUT and ERRORS
   are the descriptors for its other streams.  */
pid_t start_piped (struct launch launch, int input, FILE **output, int errors);

/* Likewise for the shell COMMAND, with our input and errors.  */
pid_t start_shell (const char *command, FILE **output);

/* The wait status of PROCESS, or -1.  */
int wait_for_process (pid_t process);

/* The path that the shell would run for NAME, or null.  */
char *find_program (const char *name);

/* The path of a program that the user has named.  Exits if there is none.  */
char *require_program (const char *name);

/* The process whose id is TEXT.  Exits unless we may send it signals.  */
pid_t require_process (const char *text);

/* Run the program at PATH so that whoever started us can hardly tell us from
   it: it gets our streams and signal settings, and the signals that are sent to
   us.  Store its wait STATUS.  Return false and set errno if it cannot be
   started.  The signals that were passed on are left blocked.  */
bool run_program (const char *path, char *const *argv, char *const *envp,
                  int *status);

/* The first line that the shell COMMAND prints, or null if it
   fails.  */
char *first_line_of (const char *command);

/* Die of the signal in the wait STATUS, or else return its exit status.  */
int end_like (int status);

#endif
