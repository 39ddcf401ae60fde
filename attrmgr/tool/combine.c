/* SPDX-License-Identifier: GPL-3.0-or-later */
/* gen_annotate combine.  Only the result and one input are ever in memory.  */
#include <stdlib.h>
#include <string.h>

#include "analysis/average.h"
#include "core/header.h"
#include "core/merge.h"
#include "tool/commands.h"
#include "tool/files.h"
#include "tool/messages.h"

static void
take_in (struct annot_profile *result, const char *path, bool average)
{
  struct annot_arena arena = heap_arena ();
  struct annot_profile input = load_profile (path, &arena);
  const char *module = annot_header_other_build (&input, result);

  struct annot_error error;
  if (average ? !annot_average_add (result, &input, &error)
              : !annot_merge (result, &input, &error))
    fatal_error (input_name (path), &error);
  if (module)
    warn_about (input_name (path),
                "this is of another build of '%s' than the files before it; "
                "the result mixes the builds",
                module);
  release_heap_arena (&arena);
}

static int
combine (int argc, char **argv)
{
  static const struct option options[]
      = { { "output", required_argument, NULL, 'o' }, COMMON_OPTIONS };
  const char *output = "-";
  while (next_option (argc, argv, ":ho:", options) == 'o')
    output = optarg;

  if (optind == argc)
    usage_error ("expected 'add' or 'average', and files");
  const char *type = argv[optind++];
  bool average = strcmp (type, "average") == 0;
  if (!average && strcmp (type, "add") != 0)
    usage_error ("expected 'add' or 'average', not '%s'", type);
  if (optind == argc)
    usage_error ("no files to combine");

  struct annot_arena arena = heap_arena ();
  struct annot_profile result = { .arena = &arena };
  for (int i = optind; i < argc; i++)
    take_in (&result, argv[i], average);

  struct annot_attr *mark = annot_header_find (&result, ANNOT_KEY_AVERAGED);
  if (mark)
    annot_attrs_remove (&result.header->attrs, mark);
  struct annot_error error;
  if (average && !annot_average_finish (&result, &error))
    fatal_error (NULL, &error);

  save_profile (&result, output);
  release_heap_arena (&arena);
  return EXIT_SUCCESS;
}

const struct command combine_command = {
  .name = "combine",
  .summary = "add or average annotation files",
  .help = "Usage: gen_annotate combine add|average FILE... [-o OUT]\n"
          "Merge annotation files by function, id and name.  A FILE of - is "
          "standard input.\n"
          "\n"
          "  add               sum the values\n"
          "  average           the same counts, but reports show them per "
          "run;\n"
          "                    other values are averaged by weight\n"
          "  -o, --output=OUT  write to OUT, which may be an input, and not "
          "to\n"
          "                    standard output\n"
          "\n"
          "Example:\n"
          "  gen_annotate combine average small.annot large.annot -o "
          "all.annot\n",
  .main = combine,
};
