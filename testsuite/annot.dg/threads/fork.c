/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Children forked beside busy threads start from zero, whatever those were
   doing, and can make threads of their own.  */
/* { dg-do run } */
/* { dg-options "-O2 -pthread -fplugin-arg-annot-mode=probe" } */
/* { dg-annot-links "linked static" } */
/* { dg-annot-unrepeatable "threads" } */

#include "../inputs/runtime.h"

static volatile char pages[4096][4096];

static void *
work (void *unused)
{
  for (int i = 0; i < 500000; i++)
    (void) pages[i % 4096][0]; /* { dg-annot-expect reads 1000000 } */
  return NULL;
}

static void *
in_child (void *unused)
{
  READ (50000); /* { dg-annot-expect reads 1000000 } */
  return NULL;
}

static void *
fork_children (void *unused)
{
  READ (5); /* { dg-annot-expect reads 10 } */
  for (int i = 0; i < 10; i++)
    IN_CHILD (0, join (spawn (in_child, NULL)); exit (0));
  return NULL;
}

int
main (void)
{
  pthread_t threads[] = { spawn (work, NULL), spawn (work, NULL),
                          spawn (fork_children, NULL) };
  fork_children (NULL);
  for (int i = 0; i < 3; i++)
    join (threads[i]);
}
