/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding the rest of annot from this program's own place, so that an
   installed tree can move:

     bin/gen_annotate
     lib/libprof.so, lib/libprof.a
     lib/annot/gcc-VERSION/annot.so

   Both functions return a path to be freed, or exit.  */
#ifndef ANNOT_TOOL_INSTALLATION_H
#define ANNOT_TOOL_INSTALLATION_H

char *library_directory (void);

/* GCC is a command for the shell, such as "ccache gcc".  */
char *find_plugin (const char *gcc);

#endif
