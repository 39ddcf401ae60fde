/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <stdlib.h>

int cells[1000];

int
main (int argc, char **argv)
{
  for (int i = atoi (argv[1]); i--;)
    cells[i] = i;
}
