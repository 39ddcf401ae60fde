/* SPDX-License-Identifier: GPL-3.0-or-later */
/* At the top of a new stack Linux puts the program's path and the strings of
   its arguments and variables, and below those a pointer to each string.  It
   aligns both parts to 16 bytes.  So the stack pointer is fixed if the number
   of pointers is even and the two parts together have a fixed size.  */
#include "tool/repeatable.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <unistd.h>

#include "tool/messages.h"

#define PADDING_VARIABLE "ANNOT_PADDING"

/* The longest string that Linux passes on.  Larger environments are padded to
   a multiple of it.  */
#define PADDED_BYTES ((size_t)128 << 10)

#define QUERY_PERSONALITY 0xffffffff

void
fix_address_layout (void)
{
  int current = personality (QUERY_PERSONALITY);
  if (current < 0 || personality ((unsigned)current | ADDR_NO_RANDOMIZE) < 0)
    warn_about (NULL,
                "cannot turn off address randomization: %s; misses may vary "
                "from run to run",
                strerror (errno));
}

static size_t
count_strings (char *const *strings)
{
  size_t count = 0;
  while (strings[count])
    count++;
  return count;
}

static size_t
stack_bytes (char *const *strings)
{
  size_t bytes = 0;
  for (; *strings; strings++)
    bytes += strlen (*strings) + 1 + sizeof (char *);
  return bytes;
}

char **
padded_environment (const char *path, char *const *argv,
                    struct annot_arena *arena)
{
  static char empty[] = PADDING_VARIABLE "=";
  unsetenv (PADDING_VARIABLE);
  size_t count = count_strings (environ);
  char **envp = ANNOT_NEW (arena, char *, count + 3);
  memcpy (envp, environ, count * sizeof (char *));

  /* Name the variable twice if that makes the number of pointers even.  */
  envp[count++] = empty;
  if ((count + count_strings (argv)) % 2 != 0)
    envp[count++] = empty;
  envp[count] = NULL;

  size_t used = strlen (path) + 1 + stack_bytes (argv) + stack_bytes (envp);
  size_t filler = -used % PADDED_BYTES;

  /* Just past a multiple, one string cannot hold all the filler.  */
  if (filler + sizeof empty > PADDED_BYTES)
    filler = 0;
  char *padding = ANNOT_NEW (arena, char, sizeof empty + filler);
  char *value = stpcpy (padding, empty);
  memset (value, '.', filler);
  value[filler] = '\0';
  envp[count - 1] = padding;
  return envp;
}
