/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate control.  machine/control.h has the protocol.  */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/number.h"
#include "machine/control.h"
#include "tool/commands/commands.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/process.h"

#define PAUSE_MICROSECONDS 1000
#define PAUSES_WHILE_STOPPED 200

/* The kernel's flag of a thread that has begun to exit.  */
#define PF_EXITING 4

#define ENDED "it has ended, or is ending"

struct listener
{
  pid_t process, thread;
  const char *title; /* For messages.  */
  int folder;        /* The thread's, in /proc.  */
};

struct answer
{
  unsigned ticket;
  char verdict;
};

/* False if the thread has ended, or has not the name of a listener.  */
static bool
read_answer (const struct listener *listener, struct answer *answer)
{
  char name[ANNOT_LISTENER_NAME_BYTES] = "";
  int file = openat (listener->folder, "comm", O_RDONLY);
  bool is_read = read (file, name, sizeof name - 1) == sizeof name - 1;
  close (file);
  return is_read
         && sscanf (name, ANNOT_LISTENER_NAME, &answer->ticket,
                    &answer->verdict)
                == 2;
}

/* The fields of a thread's "stat" in /proc that say how it is doing.  */
struct condition
{
  char state;
  unsigned flags;
};

/* FOLDER is the thread's.  One that is gone has the state of a dead one.  */
static struct condition
condition_of (int folder)
{
  char text[BUFSIZ] = "";
  int file = openat (folder, "stat", O_RDONLY);
  const char *fields
      = read (file, text, sizeof text - 1) > 0 ? strrchr (text, ')') : NULL;
  close (file);
  struct condition condition = { .state = 'X' };
  if (fields)
    sscanf (fields, ") %c %*d %*d %*d %*d %*d %u", &condition.state,
            &condition.flags);
  return condition;
}

static bool
is_ending (struct condition condition)
{
  return strchr ("XZ", condition.state) || (condition.flags & PF_EXITING);
}

/* Exit if the listener is stopped, and stays so.  One that is being traced
   stops for a moment at each system call.  The message ends in SEQUEL.  */
static void
require_running (const struct listener *listener, const char *sequel)
{
  for (int i = 0; strchr ("Tt", condition_of (listener->folder).state); i++)
    if (i == PAUSES_WHILE_STOPPED)
      fatal (listener->title, "it is stopped; %s", sequel);
    else
      usleep (PAUSE_MICROSECONDS);
}

static struct listener
find_listener (pid_t process)
{
  struct listener found
      = { .process = process, .title = lasting_text ("process %d", process) };
  DIR *threads = opendir (lasting_text ("/proc/%d/task", process));
  if (!threads && errno == ENOENT)
    fatal (found.title, ENDED);
  if (!threads)
    fatal_system (found.title, "list its threads");
  bool lives = false;
  for (struct dirent *entry; (entry = readdir (threads));)
    {
      uint64_t thread;
      if (!annot_is_count (entry->d_name, &thread))
        continue;
      found.thread = (pid_t)thread;
      found.folder = openat (dirfd (threads), entry->d_name, O_RDONLY);
      bool is_alive = !is_ending (condition_of (found.folder));
      if (is_alive && read_answer (&found, &(struct answer){ 0 }))
        return closedir (threads), found;
      lives |= is_alive;
      close (found.folder);
    }
  if (!lives)
    fatal (found.title, ENDED);
  fatal (found.title, "it takes no commands; start a probed program with "
                      "ANNOT_OPTIONS=control=yes");
}

/* Return whether COMMAND has succeeded.  */
static bool
give (const struct listener *listener, unsigned command)
{
  /* The answer to another command must not replace ours before we read it.  */
  unsigned ticket;
  require_running (listener, "let it continue, and give the command again");
  if (flock (listener->folder, LOCK_EX) != 0
      || getrandom (&ticket, sizeof ticket, 0) < 0)
    fatal_system (listener->title, "prepare the command");
  ticket = ticket - ticket % ANNOT_CONTROL_COMMANDS + command;

  siginfo_t request = { .si_code = SI_QUEUE };
  request.si_value.sival_int = (int)ticket;
  if (syscall (SYS_rt_tgsigqueueinfo, listener->process, listener->thread,
               ANNOT_CONTROL_SIGNAL, &request)
      != 0)
    {
      if (errno == ESRCH)
        fatal (listener->title, ENDED);
      fatal_system (listener->title, "send the command");
    }

  for (struct answer answer; read_answer (listener, &answer);
       usleep (PAUSE_MICROSECONDS))
    if (answer.ticket == ticket)
      return answer.verdict == ANNOT_CONTROL_DONE;
    else
      require_running (listener,
                       "it will carry out the command when it continues");
  fatal (listener->title, "it ended before it answered");
}

int
control_main (int argc, char **argv)
{
  static const char *const words[] = { ANNOT_CONTROL_WORDS };
  read_options (argc, argv, "", &(struct command_option){ 0 });
  if (argc - optind != 2)
    usage_error ("expected a process id and a command");
  const char *word = argv[optind + 1];
  unsigned command = 0;
  while (strcmp (word, words[command]) != 0)
    if (++command == ANNOT_CONTROL_COMMANDS)
      usage_error ("unknown command '%s'; use start, stop, reset or dump",
                   word);

  struct listener listener = find_listener (require_process (argv[optind]));
  if (!give (&listener, command))
    fatal (listener.title,
           "'%s' has failed; the program's standard error says why", word);
  return EXIT_SUCCESS;
}
