/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <signal.h>
#include <string.h>

static volatile char lines[4096][64];
char text[100];

static __attribute__ ((noipa)) int
inner (int bytes)
{
  for (int i = 0; i < 100000; i++)
    (void) lines[i % 4096][0];
  memset (text, 1, bytes);
  return text[0];
}

static __attribute__ ((noipa)) void
outer (int number)
{
  lines[0][0] = inner (number);
}

int
main (void)
{
  signal (SIGUSR1, outer);
  raise (SIGUSR1);
  return 0;
}
