/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the -fplugin-arg-annot-* options ask for.  */

#include "arguments.h"

#include "thresholds.h"

#include <string.h>

#define PREFIX "-fplugin-arg-annot-"
#define PARAM "param-"

/* By level.  */
static const char *const list_options[]
    = { "fn_attr_list", "cb_attr_list", "op_attr_list" };

/* The options that need mode=insert, apart from the thresholds.  */
static const char *const insert_options[]
    = { "file",          "optimize", "decisions", "fit",
        "inline-script", "stale",    "depend" };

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
      else if (word_is (mode, "extract"))
        arguments->extract = true;
      else if (word_is (mode, "strip"))
        arguments->strip = true;
      else
        return annot_fail (error,
                           "unknown mode '%.*s'; use " PREFIX "mode=probe, "
                           "insert, extract or strip, or several of them "
                           "between commas",
                           mode.length, mode.start);
    }
  return true;
}

static bool
set_optimize (struct annot_arguments *arguments, const char *list,
              struct annot_error *error)
{
  memset (arguments->optimizes, false, sizeof arguments->optimizes);
  while (list)
    {
      struct word name = take_word (&list);
      enum annot_pass pass = 0;
      while (pass < ANNOT_N_PASSES && !word_is (name, annot_pass_name (pass)))
        pass++;
      if (pass < ANNOT_N_PASSES)
        arguments->optimizes[pass] = true;
      else if (!word_is (name, "none"))
        return annot_fail (error,
                           "unknown optimization '%.*s'; use " PREFIX
                           "optimize=none, or any of counts, inline, prefetch "
                           "and branchless between commas",
                           name.length, name.start);
    }
  return true;
}

/* WORD is NAME, NAME:POSITION or NAME:POSITION:POSITION.  */
static bool
add_allocator (struct annot_arguments *arguments, struct word word)
{
  struct annot_named_allocator *named
      = ANNOT_NEW (arguments->arena, struct annot_named_allocator, 1);
  char *rest
      = annot_arena_copy_part (arguments->arena, word.start, word.length);
  *named = (struct annot_named_allocator){ .name = strsep (&rest, ":"),
                                           .next = arguments->allocators };
  arguments->allocators = named;
  for (size_t i = 0;
       rest && i < sizeof named->positions / sizeof *named->positions; i++)
    {
      const char *digit = strsep (&rest, ":");
      if (*digit < '1' || *digit > '6' || digit[1])
        return false;
      named->positions[i] = *digit - '0';
    }
  return *named->name && !rest;
}

static bool
add_allocators (struct annot_arguments *arguments, const char *list,
                struct annot_error *error)
{
  while (list)
    {
      struct word word = take_word (&list);
      if (!add_allocator (arguments, word))
        return annot_fail (
            error,
            "cannot read the allocator '%.*s'; use NAME, or NAME:N if argument "
            "N (1 to 6) is the size, or NAME:N:M for a product",
            word.length, word.start);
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

static bool
set_stale (struct annot_arguments *arguments, const char *action,
           struct annot_error *error)
{
  if (strcmp (action, "note") == 0)
    arguments->stale = ANNOT_STALE_NOTE;
  else if (strcmp (action, "error") == 0)
    arguments->stale = ANNOT_STALE_ERROR;
  else if (strcmp (action, "ignore") == 0)
    arguments->stale = ANNOT_STALE_IGNORE;
  else
    return annot_fail (
        error, "unknown action '%s'; use " PREFIX "stale=note, error or ignore",
        action);
  return true;
}

static bool
set_depend (struct annot_arguments *arguments, const char *answer,
            struct annot_error *error)
{
  arguments->hides_file = strcmp (answer, "no") == 0;
  return arguments->hides_file || strcmp (answer, "yes") == 0
         || annot_fail (error, "depend= takes yes or no, not '%s'", answer);
}

static bool
set_switch (bool *setting, const char *name, const char *value,
            struct annot_error *error)
{
  *setting = true;
  return !value || annot_fail (error, "'" PREFIX "%s' takes no value", name);
}

static bool
add_list (struct annot_arguments *arguments, enum annot_level level,
          const char *list, struct annot_error *error)
{
  arguments->list_option = list_options[level];
  for (const char *hit = list; (hit = strstr (hit, "gcc_")); hit++)
    arguments->lists_estimates |= hit == list || strchr (" \t,", hit[-1]);
  return annot_selection_add (&arguments->listed, level, list, arguments->arena,
                              error);
}

struct annot_arguments
annot_default_arguments (struct annot_arena *arena)
{
  struct annot_arguments arguments = { .arena = arena };
  memset (arguments.optimizes, true, sizeof arguments.optimizes);
  return arguments;
}

bool
annot_arguments_add (struct annot_arguments *arguments, const char *name,
                     const char *value, struct annot_error *error)
{
  const char *text = value ? value : "";
  for (enum annot_level level = 0; level <= ANNOT_LEVEL_OP; level++)
    if (strcmp (name, list_options[level]) == 0)
      return add_list (arguments, level, text, error);

  if (strcmp (name, "sample") == 0)
    return set_switch (&arguments->sample, name, value, error);
  if (strcmp (name, "trees") == 0)
    return set_switch (&arguments->trees, name, value, error);

  bool is_threshold = strncmp (name, PARAM, strlen (PARAM)) == 0;
  for (size_t i = 0; i < sizeof insert_options / sizeof *insert_options; i++)
    if (is_threshold || strcmp (name, insert_options[i]) == 0)
      arguments->insert_option = name;

  bool valid = true;
  if (strcmp (name, "mode") == 0)
    valid = set_mode (arguments, text, error);
  else if (strcmp (name, "file") == 0)
    valid = set_file (arguments, text, error);
  else if (strcmp (name, "optimize") == 0)
    valid = set_optimize (arguments, text, error);
  else if (strcmp (name, "allocators") == 0)
    valid = add_allocators (arguments, text, error);
  else if (is_threshold)
    valid = annot_threshold_set (name + strlen (PARAM), text, error);
  else if (strcmp (name, "decisions") == 0)
    arguments->decisions = text;
  else if (strcmp (name, "fit") == 0)
    arguments->fit = text;
  else if (strcmp (name, "inline-script") == 0)
    arguments->inline_script = text;
  else if (strcmp (name, "stale") == 0)
    valid = set_stale (arguments, text, error);
  else if (strcmp (name, "depend") == 0)
    valid = set_depend (arguments, text, error);
  else if (strcmp (name, "output") == 0)
    arguments->output = text;
  else if (strcmp (name, "dump") == 0)
    arguments->dump = text;
  /* A digest only shows ccache that the file has changed.  */
  else if (strcmp (name, "digest") != 0)
    return annot_fail (error,
                       "unknown option '" PREFIX
                       "%s'; annot takes " ANNOT_ARGUMENTS_HELP,
                       name);

  if (*text == '\0')
    return annot_fail (error, "'" PREFIX "%s' needs a value after '='", name);
  return valid;
}

static bool
fail_unused (const char *option, const char *mode, struct annot_error *error)
{
  return annot_fail (error, "%s= has no effect; add " PREFIX "mode=%s", option,
                     mode);
}

bool
annot_arguments_check (const struct annot_arguments *arguments,
                       struct annot_error *error)
{
  if (arguments->insert && !arguments->file)
    return annot_fail (error, "mode=insert needs annotations; add " PREFIX
                              "file=FILE");
  if (arguments->extract && !arguments->output)
    return annot_fail (error, "mode=extract needs a file to write; add " PREFIX
                              "output=FILE");
  if (arguments->strip && !arguments->list_option)
    return annot_fail (error, "mode=strip needs names; add " PREFIX
                              "fn_attr_list=, cb_attr_list= or op_attr_list=");

  if (arguments->insert_option && !arguments->insert)
    return fail_unused (arguments->insert_option, "insert", error);
  if ((arguments->sample || arguments->trees) && !arguments->probe)
    return annot_fail (error, "%s has no effect; add " PREFIX "mode=probe",
                       arguments->sample ? "sample" : "trees");
  if (arguments->allocators && !arguments->probe)
    return fail_unused ("allocators", "probe", error);
  if (arguments->output && !arguments->extract)
    return fail_unused ("output", "extract", error);
  if (arguments->list_option && !arguments->extract && !arguments->strip)
    return fail_unused (arguments->list_option, "extract or mode=strip", error);

  if (!arguments->insert && !arguments->probe && !arguments->extract
      && !arguments->strip && !arguments->dump)
    return annot_fail (error, "annot has nothing to do; add " PREFIX
                              "mode=probe or " PREFIX "mode=insert");
  return true;
}
