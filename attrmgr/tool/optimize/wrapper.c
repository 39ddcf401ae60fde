/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tool/optimize/wrapper.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <libiberty/libiberty.h>

#include "machine/options.h"
#include "tool/common/installation.h"
#include "tool/common/memory.h"
#include "tool/common/messages.h"
#include "tool/common/process.h"
#include "tool/common/scratch.h"
#include "tool/common/strings.h"

#define ARGUMENT "-fplugin-arg-annot-"
#define LINKER "collect2"
#define LINK_TIME_COMPILER "lto1"

/* For the shell.  The driver exports its own name and options.  */
#define DRIVER "\"$COLLECT_GCC\""

static const char *const programs[]
    = { "cc1", "cc1plus", "f951", LINK_TIME_COMPILER, LINKER };

/* A link's path says all that we need: SCRATCH/MODE/PROGRAM.  */
static const char *const mode_names[N_BUILD_MODES]
    = { "plain", "probed", "optimized", "optimized-quietly" };

struct call
{
  char **argv;
  char **driver_options;
  const char *program;
  char *folder;
  char *scratch;
  enum build_mode mode;

  struct strings added;
  int added_at; /* An index into ARGV.  */
};

char *
make_wrappers (enum build_mode mode)
{
  char *folder = scratch_folder (mode_names[mode]);
  if (strchr (folder, ':'))
    fatal (folder, "GCC cannot search a folder with a colon in its path; set "
                   "TMPDIR to another");
  for (size_t i = 0; i < ARRAY_SIZE (programs); i++)
    {
      char *link = lasting_text ("%s/%s", folder, programs[i]);
      if (symlink (own_path (), link) != 0 && errno != EEXIST)
        fatal_system (link, "create");
    }
  return folder;
}

bool
is_wrapper (const char *argv0)
{
  for (size_t i = 0; i < ARRAY_SIZE (programs); i++)
    if (strcmp (lbasename (argv0), programs[i]) == 0)
      return true;
  return false;
}

/* The place of the first of WORDS that is WORD, or null.  */
static char **
find_word (char **words, const char *word)
{
  for (; *words; words++)
    if (strcmp (*words, word) == 0)
      return words;
  return NULL;
}

static char *
parent_of (const char *path)
{
  const char *slash = strrchr (path, '/');
  return xstrndup (path, slash ? slash - path : 0);
}

/* One write, so that the records of a parallel build do not mix.  */
static void
record (const struct call *call, enum record_kind kind, const char *text)
{
  char *path = concat (call->scratch, "/" JOURNAL_NAME, NULL);
  char *entry = xasprintf ("%c%s", kind, text);
  int fd = open (path, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (fd < 0 || write (fd, entry, strlen (entry) + 1) < 0)
    fatal_system (path, "write");
}

static void
record_path (const struct call *call, enum record_kind kind, const char *path)
{
  record (call, kind,
          *path == '/' ? path : concat (getpwd (), "/", path, NULL));
}

/* The driver's, or "" if it was given none.  */
static const char *
output_of (const struct call *call)
{
  char **option = find_word (call->driver_options, "-o");
  return option && option[1] ? option[1] : "";
}

/* Whether the call makes no code, or only tries out the compiler for autoconf,
   CMake, Meson or a makefile.  What those learn must hold without us.  */
static bool
is_beside_the_point (const struct call *call)
{
  for (char **word = call->argv + 1; *word; word++)
    if (matches ("@(?(*/)conftest*|--output-pch*|--help*)", *word))
      return true;
  return strcmp (output_of (call), "/dev/null") == 0
         || (strcmp (call->program, LINKER) != 0
             && (find_word (call->argv, "-E")
                 || find_word (call->argv, "-fsyntax-only")))
         || strstr (getpwd (), "/CMakeFiles/")
         || strstr (getpwd (), "/meson-private");
}

/* Unless the user has asked for exact counts.  */
static bool
may_sample (void)
{
  struct annot_options options;
  struct annot_error error;
  return annot_options_parse (&options, getenv ("ANNOT_OPTIONS"), &error)
         && options.samples;
}

static bool
optimizes (const struct call *call)
{
  const char *level = "-O0";
  for (char **word = call->argv; *word; word++)
    if (matches ("-O*", *word))
      level = *word;
  return strcmp (level, "-O0") != 0;
}

static void
prepare_compilation (struct call *call)
{
  char *plugin = plugin_path (DRIVER);
  if (access (plugin, R_OK) != 0)
    {
      record (call, RECORD_NO_PLUGIN, getenv ("COLLECT_GCC"));
      return;
    }
  if (strcmp (call->program, LINK_TIME_COMPILER) != 0)
    {
      record (call, optimizes (call) ? RECORD_UNIT : RECORD_UNOPTIMIZED_UNIT,
              getpwd ());
      record_path (call, RECORD_FILE, output_of (call));
    }
  if (call->mode == BUILD_PLAIN)
    return;

  bool probes = call->mode == BUILD_PROBED;
  ADD_STRINGS (&call->added, concat ("-fplugin=", plugin, NULL),
               concat (ARGUMENT "mode=", probes ? "probe" : "insert", NULL));
  if (probes && may_sample ())
    add_string (&call->added, ARGUMENT "sample");
  if (!probes)
    ADD_STRINGS (
        &call->added, "-fplugin-arg-annot-depend=no",
        concat (ARGUMENT "file=", call->scratch, "/" INSERTED_NAME, NULL),
        concat (ARGUMENT "decisions=", call->scratch, "/" DECISIONS_NAME, NULL),
        concat (ARGUMENT "fit=", call->scratch, "/" FIT_NAME, NULL));
  if (call->mode == BUILD_OPTIMIZED_QUIETLY)
    add_string (&call->added, "-w");
}

/* Record the file that -lNAME means to a linker with these WORDS.  */
static void
record_library (const struct call *call, char **words, const char *name,
                bool is_static)
{
  static const char *const suffixes[] = { ".so", ".a" };
  for (char **word = words; *word; word++)
    for (size_t i = is_static;
         matches ("-L*", *word) && i < ARRAY_SIZE (suffixes); i++)
      {
        const char *folder = *word + strlen ("-L");
        char *path = *name == ':'
                         ? concat (folder, "/", name + 1, NULL)
                         : concat (folder, "/lib", name, suffixes[i], NULL);
        if (access (path, F_OK) == 0)
          return record_path (call, RECORD_INPUT, path);
      }
}

static void
record_link (const struct call *call)
{
  /* A long command comes in a response file.  */
  char **words = dupargv (call->argv);
  int n_words = countargv (words);
  expandargv (&n_words, &words);

  record_path (call, RECORD_FILE, output_of (call));
  bool is_static = false;
  for (char **word = words + 1; *word; word++)
    if (matches ("-@(static|Bstatic|Bdynamic)", *word))
      is_static = matches ("*static", *word);
    else if (matches ("-L*", *word))
      record_path (call, RECORD_LIBRARIES, *word + strlen ("-L"));
    else if (matches ("-l?*", *word))
      record_library (call, words, *word + strlen ("-l"), is_static);
    else if (matches ("[!-]*.@(a|so|so.*)", *word))
      {
        record_path (call, RECORD_LIBRARIES, parent_of (*word));
        record_path (call, RECORD_INPUT, *word);
      }
    else if (matches ("*.o", *word) && !matches ("*crt*", lbasename (*word)))
      {
        record_path (call, RECORD_FILE, *word);
        record_path (call, RECORD_INPUT, *word);
      }
}

/* Only a static program cannot open the runtime by itself.  */
static void
prepare_link (struct call *call)
{
  record_link (call);
  if (call->mode != BUILD_PROBED || !find_word (call->argv, "-lc")
      || !(find_word (call->driver_options, "-static")
           || find_word (call->driver_options, "-static-pie")))
    return;

  /* The folders of libraries come between the start files and the user's.  */
  for (int i = call->added_at - 1; i > 0; i--)
    if (matches ("-L*", call->argv[i]))
      call->added_at = i;
  ADD_STRINGS (&call->added, "--undefined=" RUNTIME_ENTRY,
               "--wrap=" RUNTIME_WRAPPED, installed_path ("lib/libprof.a"));
}

/* The program that the driver would have run without us.  */
static char *
find_original (const struct call *call)
{
  char *rest = xstrdup (getenv ("COMPILER_PATH") ?: "");
  char *others = NULL;
  for (char *entry; (entry = strsep (&rest, ":"));)
    if (strncmp (entry, call->folder, strlen (call->folder)) != 0)
      others = others ? concat (others, ":", entry, NULL) : entry;
  if (others)
    setenv ("ANNOT_COMPILER_PATH", others, 1);

  char *path = first_line_of (concat (
      others ? "COMPILER_PATH=$ANNOT_COMPILER_PATH " : "unset COMPILER_PATH; ",
      DRIVER " -print-prog-name=", call->program, NULL));
  if (!path)
    fatal (call->argv[0], "only GCC's driver may run this");
  return path;
}

void
run_wrapped (int argc, char **argv)
{
  struct call call
      = { .argv = argv,
          .driver_options = buildargv (getenv ("COLLECT_GCC_OPTIONS") ?: ""),
          .program = lbasename (argv[0]),
          .folder = parent_of (argv[0]),
          .added_at = argc };
  call.scratch = parent_of (call.folder);
  for (enum build_mode mode = 0; mode < N_BUILD_MODES; mode++)
    if (strcmp (lbasename (call.folder), mode_names[mode]) == 0)
      call.mode = mode;

  char *original = find_original (&call);
  if (!is_beside_the_point (&call))
    (strcmp (call.program, LINKER) == 0 ? prepare_link
                                        : prepare_compilation) (&call);

  struct strings words = { 0 };
  for (int i = 0; i < call.added_at; i++)
    add_string (&words, i ? argv[i] : original);
  add_strings (&words, call.added.items);
  add_strings (&words, argv + call.added_at);
  execvp (original, words.items);
  fatal_system (original, "run");
}
