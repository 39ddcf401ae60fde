/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/common/installation.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/cksum.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/process.h"

char *
own_path (void)
{
  char *self
      = realpath ("/proc/self/exe", ANNOT_NEW (&lasting, char, PATH_MAX));
  if (!self)
    fatal_system (NULL, "find where gen_annotate is installed");
  return self;
}

char *
installed_path (const char *name)
{
  /* From PREFIX/bin/gen_annotate to PREFIX.  */
  char *self = own_path ();
  for (int level = 0; level < 2 && *self; level++)
    *strrchr (self, '/') = '\0';
  return lasting_text ("%s/%s", self, name);
}

/* What a compiler says of itself.  */
struct compiler
{
  char *version, *target, *configuration;
};

/* If LINE starts with LABEL, set *FIELD to what follows, up to one of ENDS.  */
static void
take_field (char **field, const char *line, const char *label, const char *ends)
{
  if (strncmp (line, label, strlen (label)) != 0)
    return;
  const char *value = line + strlen (label);
  *field = lasting_text ("%.*s", (int)strcspn (value, ends), value);
}

static struct compiler
identify (const char *gcc)
{
  /* Unlike -v, this runs nothing, whatever options come with GCC.  */
  char *query = lasting_text ("export LC_ALL=C; %s -### 2>&1", gcc);
  FILE *answer;
  pid_t shell = start_shell (query, &answer);
  struct compiler compiler = { 0 };
  char *line = NULL;
  for (size_t capacity = 0; getline (&line, &capacity, answer) >= 0;)
    {
      take_field (&compiler.version, line, "gcc version ", " \n");
      take_field (&compiler.target, line, "Target: ", "\n");
      take_field (&compiler.configuration, line, "Configured with: ", "\n");
    }
  free (line);
  fclose (answer);
  wait_for_process (shell);
  if (!compiler.version || !compiler.target || !compiler.configuration)
    fatal (NULL, "'%s -###' describes no GCC; name one with --gcc=COMMAND",
           gcc);
  return compiler;
}

/* The Makefile names the folder in the same way.  */
static char *
plugin_of (struct compiler compiler)
{
  return lasting_text ("%s/gcc-%s-%s-%" PRIu32 "/annot.so",
                       installed_path ("lib/annot"), compiler.version,
                       compiler.target, annot_cksum (compiler.configuration));
}

char *
plugin_path (const char *gcc)
{
  return plugin_of (identify (gcc));
}

char *
find_plugin (const char *gcc)
{
  struct compiler compiler = identify (gcc);
  char *plugin = plugin_of (compiler);
  if (access (plugin, R_OK) != 0)
    fatal (plugin,
           "there is no plugin for this build of GCC %s for %s; run 'make "
           "GCC=%s' in annot's source, and install it",
           compiler.version, compiler.target, gcc);
  return plugin;
}
