/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finding the rest of annot from this program's own place, so that an
   installed tree can move:

     bin/gen_annotate
     include/annot.h
     lib/libprof.so, lib/libprof.a
     lib/annot/gcc-VERSION-TARGET-CHECKSUM/annot.so

   The checksum is of the options that GCC was configured with.

   Each function returns a lasting string (see memory.h), or exits.  */
#ifndef ANNOT_TOOL_COMMON_INSTALLATION_H
#define ANNOT_TOOL_COMMON_INSTALLATION_H

/* Every probed object names this function of the runtime.  */
#define RUNTIME_ENTRY "__annot_attach"

/* libprof's static/relocate.c says why a link wraps this one.  */
#define RUNTIME_WRAPPED "_dl_relocate_static_pie"

char *own_path (void);

/* NAME, such as "lib", at the top of that tree.  */
char *installed_path (const char *name);

/* Where the plugin for GCC is, if it has been built.  GCC is a command for the
   shell, such as "ccache gcc".  */
char *plugin_path (const char *gcc);

/* The plugin for GCC.  Exits if it has not been built.  */
char *find_plugin (const char *gcc);

#endif
