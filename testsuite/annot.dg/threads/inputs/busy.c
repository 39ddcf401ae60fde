/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Misses, mispredictions and indirect calls for some hundreds of batches, with
   the number of threads at three moments.  */

#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile unsigned table[1 << 20];

__attribute__ ((noipa)) static void
add (unsigned at)
{
  table[at]++;
}

__attribute__ ((noipa)) static void
look (unsigned at)
{
  if (table[at] & 1)
    table[at / 2] = 0;
}

static void
work (void)
{
  static void (*const volatile steps[]) (unsigned) = { add, look };
  unsigned state = 1;
  for (int i = 0; i < 1000000; i++)
    {
      state = state * 1664525 + 1013904223;
      steps[state >> 31](state >> 8 & 0xfffff);
    }
}

/* The folder has a link for each thread, besides its own two.  One that has
   just ended may linger there for a moment.  */
__attribute__ ((noipa, no_profile_instrument_function)) static void
show_threads (const char *when, int patience)
{
  struct stat tasks;
  while (stat ("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 3
         && patience--)
    usleep (100);
  dprintf (STDOUT_FILENO, "%s: %d\n", when, (int)tasks.st_nlink - 2);
}

static void *
work_in_thread (void *unused)
{
  work ();
  show_threads ("busy", 0);
  return NULL;
}

/* With an argument, two threads work in turn instead.  */
int
main (int argc, char **argv)
{
  if (argc > 1)
    {
      pthread_t thread;
      pthread_create (&thread, NULL, work_in_thread, NULL);
      pthread_join (thread, NULL);
      work ();
      return 0;
    }

  work ();
  show_threads ("busy", 0);
  if (setuid (getuid ()) != 0)
    return 1;
  show_threads ("after setuid", 50);
  work ();
  if (fork () == 0)
    {
      show_threads ("in the child", 0);
      work ();
      return 0;
    }
  wait (NULL);
}
