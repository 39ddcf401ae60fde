/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate flags.  */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <libiberty/libiberty.h>

#include "tool/commands.h"
#include "tool/files.h"
#include "tool/installation.h"
#include "tool/mapping.h"
#include "tool/messages.h"

/* The shell splits $(...) at these, and no quoting that we print can help.  */
#define BLANKS " \t\n"

/* The order of a link line is the user's, so the runtime may come before the
   objects that need it: ask for it by name.  */
#define LINK_RUNTIME                                                           \
  "-Wl,--push-state,--no-as-needed,-u," RUNTIME_ENTRY ",-lprof,--pop-state"    \
  " -Wl,--wrap=" RUNTIME_WRAPPED

/* The library directory, if a flag can name it.  */
static char *
checked_library (void)
{
  char *directory = library_directory ();

  /* The linker's options also end at a comma, and its paths at a colon.  */
  if (strpbrk (directory, BLANKS ",:"))
    fatal (directory, "compiler flags cannot hold a path with a blank, a comma "
                      "or a colon; move annot to another directory");
  return directory;
}

/* The flags that name the file at PATH.  A damaged file is refused here, once,
   and not by every compilation.  */
static char *
file_flags (const char *path)
{
  if (is_standard (path))
    usage_error ("the compiler cannot read the file from standard input");
  char *absolute = realpath (path, NULL);
  struct stat status;
  if (!absolute || stat (absolute, &status) != 0)
    fatal_system (path, "open");
  if (!S_ISREG (status.st_mode))
    fatal (path, "the compiler needs a regular file");
  if (strpbrk (absolute, BLANKS))
    fatal (absolute, "compiler flags cannot hold a path with a blank; copy "
                     "the file to another place");

  struct annot_arena arena = heap_arena ();
  load_profile (path, &arena);
  release_heap_arena (&arena);

  char digest[ANNOT_NUMBER_BYTES];
  struct mapping file = map_file (path);
  annot_format_digest (digest, digest_of (file));
  unmap_file (file);
  return reconcat (absolute, "-fplugin-arg-annot-file=", absolute,
                   " -fplugin-arg-annot-digest=", digest, NULL);
}

static int
flags (int argc, char **argv)
{
  static const struct option options[]
      = { { "gcc", required_argument, NULL, 'g' },
          { "sample", no_argument, NULL, 's' },
          { "trees", no_argument, NULL, 't' },
          COMMON_OPTIONS };
  const char *gcc = "gcc";
  const char *sample = "", *trees = "";
  for (int option; (option = next_option (argc, argv, ":h", options)) != -1;)
    if (option == 'g')
      gcc = optarg;
    else if (option == 's')
      sample = " -fplugin-arg-annot-sample";
    else
      trees = " -fplugin-arg-annot-trees";

  int n_words = argc - optind;
  const char *mode = argv[optind];
  bool probe = n_words == 1 && strcmp (mode, "probe") == 0;
  if (!probe && (n_words != 2 || strcmp (mode, "insert") != 0))
    usage_error ("expected 'probe' or 'insert FILE'");
  if ((*sample || *trees) && !probe)
    usage_error ("--%s goes with 'probe'", *sample ? "sample" : "trees");

  char *library = checked_library ();
  char *rest = probe ? concat ("-L", library, " -Wl,-rpath,", library,
                               " " LINK_RUNTIME, NULL)
                     : file_flags (argv[optind + 1]);
  char *plugin = find_plugin (gcc);
  char *include = include_directory ();
  printf ("-fplugin=%s -fplugin-arg-annot-mode=%s%s%s %s -idirafter%s\n",
          plugin, mode, sample, trees, rest, include);
  free (include);
  free (plugin);
  free (rest);
  free (library);
  return EXIT_SUCCESS;
}

const struct command flags_command = {
  .name = "flags",
  .summary = "print the compiler flags that probe or annotate a program",
  .help
  = "Usage: gen_annotate flags probe [--sample] [--trees] [--gcc=COMMAND]\n"
    "   or: gen_annotate flags insert FILE [--gcc=COMMAND]\n"
    "Print the flags for compiling and linking with annot.\n"
    "\n"
    "  probe          make a program that profiles itself\n"
    "  insert FILE    attach the annotations in FILE to the program's "
    "statements\n"
    "  --sample       with probe, count only in windows, for a long run\n"
    "  --trees        with probe, also classify tree traversals\n"
    "  --gcc=COMMAND  the compiler that will take the flags; gcc by "
    "default\n"
    "\n"
    "Example:\n"
    "  make CFLAGS=\"-O2 $(gen_annotate flags probe)\"\n",
  .main = flags,
};
