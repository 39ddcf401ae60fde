/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Link this, unprobed, into a probed program.  With the argument "layout", it
   then prints where the tables say that each function would lie without
   probes, as `nm -P' would for the plain object.  */

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "abi/tables.h"

extern const char __start_annot_tables[], __stop_annot_tables[];

static __attribute__ ((constructor)) void
print_layout (int argc, char **argv)
{
  if (argc != 2 || strcmp (argv[1], "layout") != 0)
    return;
  for (const char *at = __start_annot_tables; at < __stop_annot_tables;)
    {
      const struct annot_function_entry *function = (const void *)at;
      for (int i = 0; i < ANNOT_PARTS && function->parts[i].probed_start; i++)
        {
          const struct annot_part_entry *part = &function->parts[i];
          dprintf (STDOUT_FILENO, "%s %x %x\n",
                   (const char *)&part->symbol + part->symbol, part->start,
                   part->end - part->start);
        }
      at += function->bytes;
    }
  _exit (0);
}
