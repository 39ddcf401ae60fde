/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One loop over objects of every kind.  Each is many times the size of D1, or
   is new, so a sweep misses once in each of its lines.  With an argument, a
   second thread does it.  */
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

#define LINES 1024
#define BYTES (LINES * 64)

static _Alignas(64) char table[BYTES], flushed[BYTES];

static __attribute__ ((noipa)) void
sweep (volatile char *bytes, int lines)
{
  for (int i = 0; i < lines; i++)
    bytes[64 * i] = 1;
}

static __attribute__ ((noipa)) void *
allocate (size_t bytes)
{
  return malloc (bytes);
}

/* The two blocks have one address, and their misses are in one batch.  */
static void
reuse (void)
{
  char *first = malloc (BYTES); /* first */
  sweep (first, LINES);
  free (first);
  char *second = malloc (BYTES); /* second */
  sweep (flushed, LINES);
  sweep (second, LINES / 2);
  free (second);
  sweep (flushed, LINES);
}

static void *
use_all (void *given)
{
  _Alignas(64) char local[BYTES];
  void *aligned;
  sweep (table, LINES);
  sweep (local, LINES);
  sweep (given, LINES);
  sweep (allocate (BYTES), LINES); /* wrapped */
  sweep (realloc (allocate (1), BYTES), LINES);  /* realloc */
  if (posix_memalign (&aligned, 64, BYTES) == 0) /* memalign */
    sweep (aligned, LINES);
  int flags = MAP_PRIVATE | MAP_ANONYMOUS;
  sweep (mmap (NULL, BYTES, PROT_WRITE, flags, -1, 0), LINES); /* mmap */
  for (int round = 0; round < 400; round++)
    reuse ();
  return NULL;
}

int
main (int argc, char **argv)
{
  char *given = calloc (BYTES, 1); /* given */
  pthread_t thread;
  if (argc < 2)
    use_all (given);
  else if (pthread_create (&thread, NULL, use_all, given) == 0)
    pthread_join (thread, NULL);
}
