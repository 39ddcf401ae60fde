/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The programs and libraries of a recording, and the files that are read for
   them.  */
#ifndef ANNOT_PERF_MODULES_H
#define ANNOT_PERF_MODULES_H

#include "binary/debug.h"

struct annot_places;

struct annot_sampled_module
{
  const char *name;            /* Empty for code of no known module.  */
  const char *path;            /* The file to read for it.  */
  struct annot_binary *binary; /* Null if it is absent.  */
  struct annot_debug *debug;   /* Or null.  */
  struct annot_mapping *mappings;
  struct annot_sampled_module *next;

  /* The given module that stands for this one everywhere, or null.  */
  struct annot_sampled_module *substitute;

  bool is_opened;      /* Until then, BINARY and DEBUG are null.  */
  bool is_given;       /* The user named the file.  */
  bool is_matched;     /* It is given, and the recording has a use for it.  */
  bool is_ambiguous;   /* Some address had two meanings, and so got none.  */
  bool is_other_build; /* The file is not the one that ran.  */
  const char *build;   /* The id of the one that ran, or null.  */

  /* Its samples: all, those at an address in BINARY, those with a line.  */
  uint64_t samples, placed_samples, located_samples;
};

/* The module that the recording calls NAME.  BUILD is its build id or null, and
   counts only the first time.  */
struct annot_sampled_module *annot_module_named (struct annot_places *places,
                                                 const char *name,
                                                 const char *build);

/* Take the file at PATH for the module that has its build id, or else its base
   name, and try it for code of no known module.  Call this before reading any
   samples.  Returns false if it is no ELF file.  */
bool annot_give_binary (struct annot_places *places, const char *path);

/* Return whether MODULE has a binary.  Most that are mapped never need it.  */
bool annot_open_module (struct annot_places *places,
                        struct annot_sampled_module *module);

/* The base name of the file that was mapped from PATH, among NAMES.  */
const char *annot_file_name (const char *path, struct annot_sums *names);

/* Whether code of MODULE, which has a binary, is the system's and not the
   user's.  It is if MODULE is a library in the system's folders, unless the
   user has its SOURCE, which may be null, and so has installed it there.  */
bool annot_is_of_system (const struct annot_sampled_module *module,
                         const char *source);

#endif
