/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate flags.  */
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <libiberty/safe-ctype.h>

#include "inlining/script.h"
#include "tool/commands/commands.h"
#include "tool/common/files.h"
#include "tool/common/installation.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"

/* A shell splits the result of $(...) at blanks and expands its wildcards, and
   in make CFLAGS="$(...)" both make and a second shell read it as code.  No
   quoting suits both forms.  So a path may hold only letters, digits, bytes
   beyond ASCII and this punctuation, which means nothing to either.  */
#define PLAIN_PUNCTUATION "/._-+=@%~^"

/* The linker's options end at a comma, and its paths at a colon.  */
#define LINKER_SEPARATORS ",:"

/* The order of a link line is the user's, so the runtime may come before the
   objects that need it: ask for it by name.  */
#define LINK_RUNTIME                                                           \
  "-Wl,--push-state,--no-as-needed,-u," RUNTIME_ENTRY ",-lprof,--pop-state"    \
  " -Wl,--wrap=" RUNTIME_WRAPPED

/* Exit, with this ADVICE, if PATH has punctuation other than the ALLOWED.  */
static void
require_plain (const char *path, const char *allowed, const char *advice)
{
  for (const char *c = path; *c; c++)
    if (ISSPACE (*c) || ISCNTRL (*c))
      fatal (path,
             "compiler flags cannot hold a path with a blank or a control "
             "character; %s",
             advice);
    else if (ISPUNCT (*c) && !strchr (allowed, *c))
      fatal (path,
             "compiler flags cannot hold a path with the character '%c'; %s",
             *c, advice);
}

/* PATH as a flag can name it from any directory.  */
static char *
checked_path (const char *path)
{
  if (is_standard (path))
    usage_error ("the compiler cannot read the file from standard input");
  char *absolute = realpath (path, ANNOT_NEW (&lasting, char, PATH_MAX));
  struct stat status;
  if (!absolute || stat (absolute, &status) != 0)
    fatal_system (path, "open");
  if (!S_ISREG (status.st_mode))
    fatal (path, "the compiler needs a regular file");
  require_plain (absolute, PLAIN_PUNCTUATION LINKER_SEPARATORS,
                 "copy the file to another place");
  return absolute;
}

/* The flags that name the annotations at PATH and the SCRIPT, which may be
   null.  A damaged file is refused here, once, and not by every compilation. */
static char *
file_flags (const char *path, const char *script)
{
  char *text = lasting_text ("-fplugin-arg-annot-file=%s", checked_path (path));
  load_profile (path);
  uint64_t digest = digest_of_file (path);
  if (script)
    {
      text = lasting_text ("%s -fplugin-arg-annot-inline-script=%s", text,
                           checked_path (script));
      struct annot_script rules;
      struct annot_error error;
      if (!annot_script_read (&rules, script, &lasting, &error))
        fatal_error (script, &error);
      digest += digest_of_file (script);
    }

  return lasting_text ("%s -fplugin-arg-annot-digest=%016" PRIx64, text,
                       digest);
}

int
flags_main (int argc, char **argv)
{
  const char *gcc = "gcc", *script = NULL;
  bool sample = false, trees = false;
  const struct command_option options[]
      = { { "gcc", .text = &gcc },
          { "inline-script", .text = &script },
          { "sample", .flag = &sample },
          { "trees", .flag = &trees },
          { 0 } };
  read_options (argc, argv, "", options);

  int n_words = argc - optind;
  const char *mode = argv[optind];
  bool probe = n_words == 1 && strcmp (mode, "probe") == 0;
  if (!probe && (n_words != 2 || strcmp (mode, "insert") != 0))
    usage_error ("expected 'probe' or 'insert FILE'");
  if ((sample || trees) && !probe)
    usage_error ("--%s goes with 'probe'", sample ? "sample" : "trees");
  if (script && probe)
    usage_error ("--inline-script goes with 'insert'");

  char *library = installed_path ("lib");
  require_plain (library, PLAIN_PUNCTUATION, "move annot to another directory");
  char *rest = probe ? lasting_text ("-L%s -Wl,-rpath,%s " LINK_RUNTIME,
                                     library, library)
                     : file_flags (argv[optind + 1], script);
  printf ("-fplugin=%s -fplugin-arg-annot-mode=%s%s%s %s -idirafter%s\n",
          find_plugin (gcc), mode, sample ? " -fplugin-arg-annot-sample" : "",
          trees ? " -fplugin-arg-annot-trees" : "", rest,
          installed_path ("include"));
  return EXIT_SUCCESS;
}
