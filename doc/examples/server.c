/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A server in small.  It takes a while to start, and then never ends: clients
   write numbers to a named pipe, and it looks each one up.  */
#include <stdio.h>

enum
{
  ENTRIES = 1 << 22
};

static unsigned prices[ENTRIES];
unsigned long total;

int
main (int argc, char **argv)
{
  for (unsigned i = 0; i < ENTRIES; i++)
    prices[i * 40503 % ENTRIES] = i % 100;

  for (FILE *client; argc == 2 && (client = fopen (argv[1], "r"));)
    {
      for (unsigned item; fscanf (client, "%u", &item) == 1;)
        total += prices[item * 2654435761U % ENTRIES];
      fclose (client);
    }
  fputs ("usage: server PIPE\n", stderr);
  return 2;
}
