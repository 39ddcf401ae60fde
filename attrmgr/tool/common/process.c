/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/common/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <paths.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "base/number.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"

/* Shells report death by a signal as this plus its number.  */
#define SIGNAL_STATUS_BASE 128

_Noreturn static void
become_program (const struct launch *launch, int failure)
{
  if (launch->has_own_group)
    setpgid (0, 0);
  prctl (PR_SET_PDEATHSIG, launch->death_signal);
  for (int fd = STDIN_FILENO; launch->streams && fd <= STDERR_FILENO; fd++)
    if (launch->streams[fd] == fd)
      fcntl (fd, F_SETFD, 0);
    else
      dup2 (launch->streams[fd], fd);
  if (launch->prepare)
    launch->prepare (launch->context);
  if (launch->mask)
    sigprocmask (SIG_SETMASK, launch->mask, NULL);
  execvpe (launch->path ?: launch->argv[0], launch->argv,
           launch->environment ?: environ);
  _exit (write (failure, &errno, sizeof errno) < 0);
}

pid_t
start_process (struct launch launch)
{
  /* The child sends errno down this pipe, unless exec closes the pipe first. */
  int failure[2];
  if (pipe2 (failure, O_CLOEXEC) != 0)
    return -1;
  pid_t child = fork ();
  int code = errno;
  if (child == 0)
    become_program (&launch, failure[1]);

  close (failure[1]);
  bool has_started = child > 0 && read (failure[0], &code, sizeof code) == 0;
  close (failure[0]);
  if (child > 0 && !has_started)
    wait_for_process (child);
  errno = code;
  return has_started ? child : -1;
}

pid_t
start_piped (struct launch launch, int input, FILE **output, int errors)
{
  int ends[2];
  if (pipe2 (ends, O_CLOEXEC) != 0)
    fatal_system (NULL, "make a pipe");
  launch.streams = (int[]){ input, ends[1], errors };
  pid_t process = start_process (launch);
  if (process < 0)
    fatal_system (launch.path, "run");
  close (ends[1]);
  *output = fdopen (ends[0], "r");
  return process;
}

int
wait_for_process (pid_t process)
{
  int status;
  return waitpid (process, &status, 0) == process ? status : -1;
}

/* execvp could search, but repeatable.h needs the path beforehand.  */
char *
find_program (const char *name)
{
  if (strchr (name, '/'))
    return lasting_text ("%s", name);

  const char *directory = getenv ("PATH") ?: _PATH_DEFPATH;
  for (;;)
    {
      int length = (int)strcspn (directory, ":");
      char *path = length ? lasting_text ("%.*s/%s", length, directory, name)
                          : lasting_text ("./%s", name);
      struct stat status;
      if (stat (path, &status) == 0 && S_ISREG (status.st_mode)
          && access (path, X_OK) == 0)
        return path;
      if (!directory[length])
        return NULL;
      directory += length + 1;
    }
}

char *
require_program (const char *name)
{
  char *path = find_program (name);
  if (!path)
    fatal (name, "no such program in PATH; for one here, write './%s'", name);
  return path;
}

pid_t
require_process (const char *text)
{
  uint64_t id;
  if (!annot_is_count (text, &id) || id == 0 || id > INT_MAX)
    fatal (NULL, "'%s' is not a process id", text);
  if (kill ((pid_t)id, 0) != 0)
    fatal (lasting_text ("process %s", text), errno == EPERM
                                                  ? "it is another user's"
                                                  : "there is no such process");
  return (pid_t)id;
}

static void
restore_child_action (const void *action)
{
  signal (SIGCHLD, *(const sighandler_t *)action);
}

/* Wait for CHILD, with SIGNALS blocked.  Those that come from the kernel, as
   from a terminal's keys, have reached CHILD too.  */
static int
wait_and_forward (pid_t child, const sigset_t *signals)
{
  int status = 0;
  while (waitpid (child, &status, WNOHANG) == 0)
    {
      siginfo_t info;
      if (sigwaitinfo (signals, &info) > 0 && info.si_signo != SIGCHLD
          && info.si_code != SI_KERNEL && info.si_pid != child)
        kill (child, info.si_signo);
    }
  return status;
}

bool
run_program (const char *path, char *const *argv, char *const *envp,
             int *status)
{
  static const int awaited[] = { SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT,
                                 SIGTERM, SIGUSR1, SIGUSR2, SIGALRM };
  sigset_t signals;
  sigset_t inherited_mask;
  sigemptyset (&signals);
  for (size_t i = 0; i < ARRAY_SIZE (awaited); i++)
    sigaddset (&signals, awaited[i]);
  sigprocmask (SIG_BLOCK, &signals, &inherited_mask);
  sighandler_t inherited_action = signal (SIGCHLD, SIG_DFL);

  pid_t child = start_process ((struct launch){
      argv, path, envp, .mask = &inherited_mask, .death_signal = SIGKILL,
      .prepare = restore_child_action, .context = &inherited_action });
  if (child > 0)
    *status = wait_and_forward (child, &signals);
  return child > 0;
}

pid_t
start_shell (const char *command, FILE **output)
{
  return start_piped (
      (struct launch){ (char *[]){ "sh", "-c", (char *)command, NULL },
                       .path = _PATH_BSHELL },
      STDIN_FILENO, output, STDERR_FILENO);
}

char *
first_line_of (const char *command)
{
  FILE *answer;
  pid_t shell = start_shell (command, &answer);
  char *line = ANNOT_NEW (&lasting, char, PATH_MAX);
  bool has_line = fgets (line, PATH_MAX, answer);
  fclose (answer);
  return wait_for_process (shell) == 0 && has_line ? strsep (&line, "\n")
                                                   : NULL;
}

int
end_like (int status)
{
  if (!WIFSIGNALED (status))
    return WEXITSTATUS (status);

  /* Our core dump must not replace the program's.  */
  prctl (PR_SET_DUMPABLE, 0);
  int number = WTERMSIG (status);
  sigset_t only;
  sigemptyset (&only);
  sigaddset (&only, number);
  signal (number, SIG_DFL);
  sigprocmask (SIG_UNBLOCK, &only, NULL);
  raise (number);
  return SIGNAL_STATUS_BASE + number;
}
