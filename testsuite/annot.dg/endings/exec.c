/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Counts are saved before each kind of exec, and once only if it fails.  A
   child of vfork counts with its parent.  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static static-pie" } */
/* { dg-annot-unrepeatable "the new images have other addresses" } */

#include "../inputs/runtime.h"
#include <spawn.h>

/* Each child has a bit of the sum to itself.  */
static void
work (int count)
{
  READ (count); /* { dg-annot-expect reads 511 } */
}

static __attribute__ ((noinline)) pid_t
borrow_memory (const char *path)
{
  pid_t child = vfork ();
  if (child)
    return child;
  READ (5); /* { dg-annot-expect kind load reads 10 } */
  signal (SIGTERM, SIG_DFL);
  execl (path, path, "again", NULL);
  _exit (127);
}

int
main (int argc, char **argv)
{
  char *self = argv[0], *words[] = { self, "again", NULL };
  if (argc > 1)
    {
      READ (1000); /* { dg-annot-expect reads 11000 } */
      return argc;
    }

  READ (77); /* { dg-annot-expect reads 77 } */
  for (int i = 0; i < 3; i++)
    {
      CHECK (execv ("./missing", words) < 0 && errno == ENOENT);
      READ (10); /* { dg-annot-expect reads 30 } */
    }

  IN_CHILD (9, work (1); execl (self, self, "2", "3", "4", "5", "6", "7", "8", "9", NULL));
  IN_CHILD (2, work (2); execle (self, self, "again", NULL, environ));
  IN_CHILD (2, work (4); execlp (self, self, "again", NULL));
  IN_CHILD (2, work (8); execv (self, words));
  IN_CHILD (2, work (16); execve (self, words, environ));
  IN_CHILD (2, work (32); execvp (self, words));
  IN_CHILD (2, work (64); execvpe (self, words, environ));
  IN_CHILD (2, work (128); fexecve (open (self, O_RDONLY), words, environ));
#if __GLIBC_PREREQ(2, 34)
  IN_CHILD (2, work (256); execveat (AT_FDCWD, self, words, environ, 0));
#else
  IN_CHILD (2, work (256); execv (self, words));
#endif

  CHECK (end_of (borrow_memory (self)) == 2);
  CHECK (end_of (borrow_memory ("./missing")) == 127);
  pid_t child;
  CHECK (posix_spawn (&child, self, NULL, NULL, words, environ) == 0);
  CHECK (end_of (child) == 2);
  CHECK (system ("exit 3") == 3 << 8);
  READ (88); /* { dg-annot-expect reads 88 } */
}
