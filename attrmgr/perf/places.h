/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The instructions of a recording, and the modules that they are in.  However
   perf has named an instruction, it has one place.  */
#ifndef ANNOT_PERF_PLACES_H
#define ANNOT_PERF_PLACES_H

#include "perf/debug.h"

struct annot_sampled_module
{
  const char *name;            /* Empty for code of no known module.  */
  struct annot_binary *binary; /* Null if it is absent.  */
  struct annot_debug *debug;   /* Or null.  */
  struct annot_mapping *mappings;
  struct annot_sampled_module *next;

  bool is_opened;      /* Until then, BINARY and DEBUG are null.  */
  bool is_given;       /* It stands for any module of its base name.  */
  bool is_other_build; /* The file is not the one that ran.  */
  const char *build;   /* The id of the one that ran, or null.  */

  /* Its samples: all, those at an address in BINARY, those with a line.  */
  uint64_t samples, placed_samples, located_samples;
};

/* What a call led to.  */
struct annot_call_target
{
  const char *function;
  uint64_t calls, samples;
  struct annot_call_target *next;
};

struct annot_code_place
{
  /* These identify it.  With IS_PLACED, ADDRESS is the binary's.  Otherwise it
     is OFFSET if there is a SYMBOL, and else as near as perf says.  */
  struct annot_sampled_module *module;
  const char *symbol;
  uint64_t address;

  bool is_placed;
  bool has_offset;
  uint64_t offset;
  struct annot_point point;

  /* From branch records.  A run is the straight code between two branches.  */
  uint64_t runs_started, runs_ended, mispredicts;
  bool is_branch; /* Some run ended here, and not in a call or a return.  */

  struct annot_call_target *targets;
  uint64_t samples, code_bytes;
};

/* Set the arena of NAMES and zero the rest.  */
struct annot_places
{
  struct annot_tally names;
  struct annot_sampled_module *modules;
  struct annot_code_place **items; /* In the order of their making.  */
  size_t count;
  htab_t table;
};

struct annot_sampled_module *annot_module_named (struct annot_places *places,
                                                 const char *name);

/* Take the file at PATH for the module of its base name, and try it for code
   of no known module.  Returns false if it is no ELF file.  */
bool annot_give_binary (struct annot_places *places, const char *path);

void annot_add_mapping (struct annot_sampled_module *module,
                        struct annot_mapping mapping,
                        struct annot_arena *arena);

struct annot_code_place *annot_place_of (struct annot_places *places,
                                         const struct annot_location *location);

/* The place of ADDRESS in the binary of MODULE.  */
struct annot_code_place *annot_place_at (struct annot_places *places,
                                         struct annot_sampled_module *module,
                                         uint64_t address);

/* The name of the function that PLACE was written in; else its symbol, or its
   address.  */
const char *annot_place_function (struct annot_places *places,
                                  const struct annot_code_place *place);

/* Close the binaries, which the names in PLACES point into.  */
void annot_places_close (struct annot_places *places);

#endif
