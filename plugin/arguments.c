/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the -fplugin-arg-annot-* options ask for.  */

#include "arguments.h"

#include <string.h>

#define PREFIX "-fplugin-arg-annot-"

/* One of the words between the commas of a value.  */
struct word
{
  const char *start;
  int length;
};

static bool
word_is (struct word word, const char *text)
{
  return strncmp (word.start, text, word.length) == 0
         && text[word.length] == '\0';
}

/* Take the next word off *LIST, which becomes null after the last.  */
static struct word
take_word (const char **list)
{
  struct word word = { *list, (int)strcspn (*list, ",") };
  *list = word.start[word.length] == ',' ? word.start + word.length + 1 : NULL;
  return word;
}

static bool
set_mode (struct annot_arguments *arguments, const char *list,
          struct annot_error *error)
{
  while (list)
    {
      struct word mode = take_word (&list);
      if (word_is (mode, "probe"))
        arguments->probe = true;
      else if (word_is (mode, "insert"))
        arguments->insert = true;
      else
        return annot_fail (error,
                           "unknown mode '%.*s'; use " PREFIX "mode=probe, "
                           "mode=insert or mode=insert,probe",
                           mode.length, mode.start);
    }
  return true;
}

static bool
set_optimize (struct annot_arguments *arguments, const char *list,
              struct annot_error *error)
{
  arguments->optimize_given = true;
  while (list)
    {
      struct word pass = take_word (&list);
      if (word_is (pass, "counts") || word_is (pass, "inline")
          || word_is (pass, "prefetch") || word_is (pass, "branchless"))
        return annot_fail (error,
                           "this version of annot has no '%.*s' pass yet; "
                           "use " PREFIX "optimize=none",
                           pass.length, pass.start);
      if (!word_is (pass, "none"))
        return annot_fail (
            error, "unknown optimization '%.*s'; use " PREFIX "optimize=none",
            pass.length, pass.start);
    }
  return true;
}

static bool
set_file (struct annot_arguments *arguments, const char *file,
          struct annot_error *error)
{
  if (arguments->file && strcmp (arguments->file, file) != 0)
    return annot_fail (error,
                       "cannot insert both '%s' and '%s'; merge them with "
                       "'gen_annotate combine add'",
                       arguments->file, file);
  arguments->file = file;
  return true;
}

bool
annot_arguments_add (struct annot_arguments *arguments, const char *name,
                     const char *value, struct annot_error *error)
{
  bool valid = true;
  const char *text = value ? value : "";
  if (strcmp (name, "mode") == 0)
    valid = set_mode (arguments, text, error);
  else if (strcmp (name, "file") == 0)
    valid = set_file (arguments, text, error);
  else if (strcmp (name, "optimize") == 0)
    valid = set_optimize (arguments, text, error);
  else if (strcmp (name, "dump") == 0)
    arguments->dump = text;
  /* A digest only shows ccache that the file has changed.  */
  else if (strcmp (name, "digest") != 0)
    return annot_fail (error,
                       "unknown option '" PREFIX "%s'; annot takes mode=, "
                       "file=, optimize=, dump= and digest=",
                       name);

  if (*text == '\0')
    return annot_fail (error, "'" PREFIX "%s' needs a value after '='", name);
  return valid;
}

bool
annot_arguments_check (const struct annot_arguments *arguments,
                       struct annot_error *error)
{
  if (arguments->insert && !arguments->file)
    return annot_fail (error, "mode=insert needs annotations; add " PREFIX
                              "file=FILE");
  if (!arguments->insert && (arguments->file || arguments->optimize_given))
    return annot_fail (error,
                       "%s= has no effect unless annotations are inserted; "
                       "add " PREFIX "mode=insert",
                       arguments->file ? "file" : "optimize");
  if (!arguments->insert && !arguments->probe && !arguments->dump)
    return annot_fail (error, "annot has nothing to do; add " PREFIX
                              "mode=probe or " PREFIX "mode=insert");
  return true;
}
