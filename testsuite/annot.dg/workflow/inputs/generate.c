/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The build runs this to write count.h.  */
#include <stdio.h>

int
main (int argc, char **argv)
{
  return argc != 2 || fputs ("#define COUNT 1000\n", fopen (argv[1], "w")) < 0;
}
