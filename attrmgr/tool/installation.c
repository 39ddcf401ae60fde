/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/installation.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "tool/messages.h"

char *
library_directory (void)
{
  char *self = realpath ("/proc/self/exe", NULL);
  if (!self)
    fatal_system (NULL, "find where gen_annotate is installed");
  /* From PREFIX/bin/gen_annotate to PREFIX.  */
  for (int level = 0; level < 2 && *self; level++)
    *strrchr (self, '/') = '\0';
  return reconcat (self, self, "/lib", NULL);
}

char *
find_plugin (const char *gcc)
{
  char *query = concat (gcc, " -dumpfullversion", NULL);
  FILE *answer = popen (query, "r");
  char version[32];
  if (!answer || fscanf (answer, "%31[0-9.]", version) != 1
      || pclose (answer) != 0)
    fatal (NULL, "'%s' gave no version; name a GCC with --gcc=COMMAND", query);
  free (query);

  char *library = library_directory ();
  char *plugin
      = reconcat (library, library, "/annot/gcc-", version, "/annot.so", NULL);
  if (access (plugin, R_OK) != 0)
    fatal (plugin,
           "there is no plugin for GCC %s; run 'make GCC=%s' in annot's "
           "source, and install it",
           version, gcc);
  return plugin;
}
