/* SPDX-License-Identifier: MIT */
/* A harvest turns counts by id into a profile by statement.  */
#ifndef ANNOT_SAVING_HARVEST_H
#define ANNOT_SAVING_HARVEST_H

#include "data/objects.h"
#include "format/profile.h"
#include "saving/heat-map.h"
#include "simulating/counts.h"

/* Indirect calls from one op to one address of unprobed code.  */
struct annot_nameless_calls
{
  struct annot_nameless_calls *next;
  struct annot_block *block;
  uint32_t op;
  uint64_t target, count;
};

/* A profile in the making.  */
struct annot_harvest
{
  struct annot_arena arena; /* Holds this too.  */
  const struct annot_machine *machine;
  struct annot_profile profile;
  uint64_t totals[ANNOT_N_KEYS];
  struct annot_nameless_calls *nameless_calls;
  struct annot_heat_map heat_map;
  bool has_counts; /* A function that never ran has a block all the same.  */

  /* The arguments of annot_harvest_take.  */
  struct annot_counts *counts;
  const struct annot_module *modules;
  const struct annot_objects *objects;
};

/* An empty harvest of RUNS runs on MACHINE.  Null if memory runs out; the
   other functions leave that to be found when the profile is settled.  */
struct annot_harvest *annot_harvest_new (unsigned runs,
                                         const struct annot_machine *machine);

/* Move COUNTS, whose ids are those of CODE, into HARVEST.  The names of
   functions come from the list MODULES, and those of data from OBJECTS.  */
void annot_harvest_take (struct annot_harvest *harvest,
                         struct annot_counts *counts,
                         const struct annot_code *code,
                         const struct annot_module *modules,
                         const struct annot_objects *objects);

/* After that, add the contexts of TREE, which is used up.  */
void annot_harvest_contexts (struct annot_harvest *harvest,
                             struct annot_context_tree *tree);

/* Record the totals, and name the indirect calls that went to unprobed code.
   That takes the dynamic linker's lock, so libprof's must not be held.  */
void annot_harvest_finish (struct annot_harvest *harvest);

/* HARVEST may be null.  */
void annot_harvest_free (struct annot_harvest *harvest);

/* Steps of annot_harvest_take.  sites.c adds the functions of MODULE.  paths.c
   adds the commonest PATHS under KEY.  slices.c divides the totals among slices
   of time, as the bag TIMELINE says.  Those bags are left packed.
   object-names.c adds the counts of BLOCKS, which is packed already.  */
void annot_harvest_module (struct annot_harvest *harvest,
                           const struct annot_module *module);
void annot_harvest_paths (struct annot_harvest *harvest, enum annot_key key,
                          annot_bag *paths);
void annot_harvest_slices (struct annot_harvest *harvest, annot_bag *timeline);
void annot_harvest_blocks (struct annot_harvest *harvest,
                           const annot_bag *blocks);

#endif
