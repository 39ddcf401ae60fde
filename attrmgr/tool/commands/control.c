/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate control.  machine/control.h has the protocol.  */
#include <dirent.h>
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

static struct listener
find_listener (pid_t process)
{
  struct listener found
      = { .process = process, .title = lasting_text ("process %d", process) };
  DIR *threads = opendir (lasting_text ("/proc/%d/task", process));
  if (!threads)
    fatal_system (found.title, "list its threads");
  for (struct dirent *entry; (entry = readdir (threads));)
    {
      uint64_t thread;
      if (!annot_is_count (entry->d_name, &thread))
        continue;
      found.thread = (pid_t)thread;
      found.folder = openat (dirfd (threads), entry->d_name, O_RDONLY);
      if (read_answer (&found, &(struct answer){ 0 }))
        return closedir (threads), found;
      close (found.folder);
    }
  fatal (found.title, "it takes no commands; start a probed program with "
                      "ANNOT_OPTIONS=control=yes");
}

/* Return whether COMMAND has succeeded.  */
static bool
give (const struct listener *listener, unsigned command)
{
  /* The answer to another command must not replace ours before we read it.  */
  unsigned ticket;
  if (flock (listener->folder, LOCK_EX) != 0
      || getrandom (&ticket, sizeof ticket, 0) < 0)
    fatal_system (listener->title, "prepare the command");
  ticket = ticket - ticket % ANNOT_CONTROL_COMMANDS + command;

  siginfo_t request = { .si_code = SI_QUEUE };
  request.si_value.sival_int = (int)ticket;
  if (syscall (SYS_rt_tgsigqueueinfo, listener->process, listener->thread,
               ANNOT_CONTROL_SIGNAL, &request)
      != 0)
    fatal_system (listener->title, "send the command");

  for (struct answer answer; read_answer (listener, &answer);
       usleep (PAUSE_MICROSECONDS))
    if (answer.ticket == ticket)
      return answer.verdict == ANNOT_CONTROL_DONE;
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
