/* SPDX-License-Identifier: MIT */
/* A probed program or shared library.  */
#ifndef ANNOT_MODULES_MODULE_H
#define ANNOT_MODULES_MODULE_H

#include "base/arena.h"
#include "modules/function-tables.h"

/* The hot or the cold code of a function.  */
struct annot_part
{
  uintptr_t probed_start;
  struct annot_function *function;
  unsigned index;
};

struct annot_module
{
  struct annot_module *next;
  const struct annot_module_entry *entry; /* Null while it is unloaded.  */
  struct annot_arena arena; /* Holds this and all that it points to.  */

  const char *name; /* The same for every build.  */
  uint64_t digest;  /* Differs from build to build.  */
  bool is_program;

  /* Its file and address when first loaded.  PATH is invalid after dlclose.  */
  const char *path;
  uintptr_t base;

  struct annot_function *functions;
  size_t n_functions;
  struct annot_part *parts; /* In the order of their addresses.  */
  size_t n_parts;

  uint32_t *kept_ids; /* Its probes' words, once it has been unloaded.  */
};

/* Whether every function of ENTRY was probed for this version of the ABI.  */
bool annot_module_is_readable (const struct annot_module_entry *entry);

/* Whether the linker has left the tables of ENTRY between their two labels.  */
bool annot_module_has_tables (const struct annot_module_entry *entry);

/* Read the tables of ENTRY and lay out its code.  Null if memory runs out.  */
struct annot_module *annot_module_open (const struct annot_module_entry *entry);

void annot_module_close (struct annot_module *module);

/* The library MODULE is about to vanish.  Copy its tables, so that its counts
   can be saved with all others.  False if memory runs out.  */
bool annot_module_unload (struct annot_module *module);

/* If MODULE is unloaded and FRESH is the same library, give the probes of
   FRESH the old ids, let MODULE stand for it and return true.  */
bool annot_module_reload (struct annot_module *module,
                          const struct annot_module *fresh);

/* The function, in the list MODULES, that has the run or the instruction ID. */
const struct annot_function *
annot_function_of_run (const struct annot_module *modules, uint32_t id);
const struct annot_function *
annot_function_of_instruction (const struct annot_module *modules, uint32_t id);

/* The function of MODULE that a call of ADDRESS enters, or null.  */
const struct annot_function *
annot_module_function_at (const struct annot_module *module, uintptr_t address);

#endif
