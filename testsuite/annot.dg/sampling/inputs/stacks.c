/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Time that is spent far from the lines that answer for it.  */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__ ((noipa))

long library_work (long rounds);

static volatile long sink;
static char text[1 << 16];

static APART void
leaf (void)
{
  for (long i = 0; i < 30000000; i++)
    __asm__ volatile("");
}

static APART void
parent (void)
{
  leaf ();
  sink++;
}

static APART void
jumper (void)
{
  parent ();
}

static APART void
hidden (void)
{
  leaf ();
  sink += 2;
}

static void (*volatile pointer) (void) = hidden;

static inline void
inlined (void)
{
  sink += library_work (30000000);
}

static APART void
deep (int depth)
{
  volatile char room[1000];
  room[0] = 0;
  if (depth)
    deep (depth - 1);
  else
    leaf ();
  sink += room[0];
}

static void *
scan (void *unused)
{
  pthread_setname_np (pthread_self (), "a: 1/2\nb");
  memset (text, 'a', sizeof text - 1);
  for (int i = 0; i < 30000; i++)
    sink += strlen (text + sink % 2);
  return unused;
}

int
main (void)
{
  jumper ();
  pointer ();
  inlined ();
  deep (10);
  pthread_t thread;
  return pthread_create (&thread, NULL, scan, NULL)
         || pthread_join (thread, NULL);
}
