/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the -fplugin-arg-annot-* options ask for.  */
#ifndef ANNOT_ARGUMENTS_H
#define ANNOT_ARGUMENTS_H

#include "editing/select.h"
#include "format/pass-names.h"
#include "ids/named-allocator.h"

#define ANNOT_ARGUMENTS_HELP                                                   \
  "mode=, file=, output=, fn_attr_list=, cb_attr_list=, op_attr_list=, "       \
  "optimize=, inline-script=, param-NAME=, decisions=, stale=, depend=, "      \
  "fit=, dump=, digest=, allocators=, sample and trees"

/* What to do when functions have changed since the file was made.  */
enum annot_stale
{
  ANNOT_STALE_NOTE,
  ANNOT_STALE_ERROR,
  ANNOT_STALE_IGNORE
};

/* The strings are the caller's.  */
struct annot_arguments
{
  struct annot_arena *arena;
  bool probe;
  bool trees;
  bool insert;
  bool extract;
  bool strip;
  bool sample;
  const struct annot_named_allocator *allocators;
  const char *file;   /* The annotations to insert, or null.  */
  const char *output; /* Where to extract to, or null.  */
  const char *dump;   /* Null for none, "-" for standard error.  */
  enum annot_stale stale;
  const char *fit; /* The log of the functions found in FILE, or null.  */
  bool hides_file; /* Leave FILE out of what -MD lists.  */

  bool optimizes[ANNOT_N_PASSES];
  const char *inline_script; /* Or null.  */
  const char *decisions;     /* The log of what the passes do, or null.  */

  /* With STRIP, the attributes to remove; else those to extract.  */
  struct annot_selection listed;
  bool lists_estimates; /* A list has a name that starts with "gcc_".  */

  /* The last option given that needs mode=insert, and the last list.  */
  const char *insert_option;
  const char *list_option;
};

/* The arguments of a command line that gives none.  */
struct annot_arguments annot_default_arguments (struct annot_arena *arena);

/* Add NAME=VALUE to ARGUMENTS.  VALUE is null if there was no "=".  */
bool annot_arguments_add (struct annot_arguments *arguments, const char *name,
                          const char *value, struct annot_error *error);

/* Check that ARGUMENTS, now complete, make sense together.  */
bool annot_arguments_check (const struct annot_arguments *arguments,
                            struct annot_error *error);

#endif
