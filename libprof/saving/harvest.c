/* SPDX-License-Identifier: MIT */
/* Turning counts into a profile: the steps, and what concerns the whole run. */

#include "saving/harvest.h"

#include <dlfcn.h>
#include <string.h>

#include "format/header.h"
#include "simulating/core.h"

/* Move the miss curve into HARVEST, if the machine draws one.  */
static void
add_curve (struct annot_harvest *harvest)
{
  struct annot_counts *counts = harvest->counts;
  const struct annot_machine *machine = harvest->machine;
  if (!machine->draws_miss_curve || !machine->profiles_accesses)
    return;

  uint64_t sizes[ANNOT_MAX_LRU_SIZES];
  unsigned size = annot_curve_sizes (machine, sizes);
  uint64_t misses = counts->by_rank[size + 1];
  for (; size > 0; size--)
    {
      char name[ANNOT_NUMBER_BYTES];
      annot_format_count (name, sizes[size - 1]
                                    * machine->caches[ANNOT_DCACHE].line_bytes);
      misses += counts->by_rank[size];
      annot_header_add_count (&harvest->profile, ANNOT_KEY_CURVE, name, misses);
    }
  memset (counts->by_rank, 0, sizeof counts->by_rank);
}

static uint64_t
part_of (uint64_t total, uint64_t part, uint64_t whole)
{
  return part < whole ? (unsigned __int128)total * part / whole : total;
}

/* Divide the DOUBTFUL misses of one cache between its DATA and FETCHES.  */
static void
add_doubts (struct annot_harvest *harvest, uint64_t doubtful,
            enum annot_key data, enum annot_key fetches)
{
  const uint64_t *totals = harvest->totals;
  const enum annot_key keys[] = { data, fetches };
  for (size_t i = 0; doubtful && i < sizeof keys / sizeof *keys; i++)
    if (keys[i] != ANNOT_KEY_OTHER)
      annot_header_add_count (
          &harvest->profile, ANNOT_KEY_DOUBTFUL, annot_keys[keys[i]].name,
          part_of (totals[keys[i]], doubtful, totals[data] + totals[fetches]));
}

/* Record how much was sampled, and which totals are in doubt.  INSTRUCTIONS is
   what annot_counts_instructions made of the same counts.  */
static void
add_sampling (struct annot_harvest *harvest, uint64_t instructions)
{
  struct annot_sampling taken = harvest->counts->sampling;
  harvest->counts->sampling = (struct annot_sampling){ 0 };
  if (!taken.windows && !taken.skipped_instructions)
    return;

  annot_header_add_count (&harvest->profile, ANNOT_KEY_WINDOWS, "",
                          taken.windows);
  annot_header_add_count (&harvest->profile, ANNOT_KEY_SKIPPED, "",
                          part_of (harvest->totals[ANNOT_KEY_INSTRUCTIONS],
                                   taken.skipped_instructions, instructions));
  add_doubts (harvest, taken.doubtful[ANNOT_SLOW_L2], ANNOT_KEY_L2_MISSES,
              ANNOT_KEY_L2_INSTRUCTION_MISSES);
  add_doubts (harvest, taken.doubtful[ANNOT_SLOW_LL], ANNOT_KEY_LL_MISSES,
              ANNOT_KEY_LL_INSTRUCTION_MISSES);
  add_doubts (harvest, taken.doubtful[ANNOT_SLOW_TLB], ANNOT_KEY_PAGE_WALKS,
              ANNOT_KEY_OTHER);
}

void
annot_harvest_take (struct annot_harvest *harvest, struct annot_counts *counts,
                    const struct annot_code *code,
                    const struct annot_module *modules,
                    const struct annot_objects *objects)
{
  harvest->counts = counts;
  harvest->modules = modules;
  harvest->objects = objects;
  uint64_t instructions = annot_counts_instructions (counts, code);
  bool is_sorted = true;
  for (enum annot_bag_id id = ANNOT_BAG_TARGETS; id < ANNOT_N_BAGS; id++)
    is_sorted &= annot_bag_sort_shares (&counts->bags[id], &harvest->arena);
  for (const struct annot_module *m = modules; m && is_sorted; m = m->next)
    annot_harvest_module (harvest, m);
  annot_heat_map_finish (&harvest->heat_map, &harvest->profile);
  add_curve (harvest);
  add_sampling (harvest, instructions);
  annot_harvest_paths (harvest, ANNOT_KEY_PATH, &counts->bags[ANNOT_BAG_PATHS]);
  annot_harvest_paths (harvest, ANNOT_KEY_MISS_PATH,
                       &counts->bags[ANNOT_BAG_MISS_PATHS]);
  annot_harvest_slices (harvest, &counts->bags[ANNOT_BAG_TIMELINE]);
  if (is_sorted)
    annot_harvest_blocks (harvest, &counts->bags[ANNOT_BAG_BLOCKS]);
  annot_counts_empty_bags (counts);
}

struct annot_harvest *
annot_harvest_new (unsigned runs, const struct annot_machine *machine)
{
  struct annot_arena arena = { .get_chunk = annot_map };
  struct annot_harvest *harvest = ANNOT_NEW (&arena, struct annot_harvest, 1);
  if (!harvest)
    return NULL;
  *harvest = (struct annot_harvest){ .arena = arena,
                                     .machine = machine,
                                     .profile.arena = &harvest->arena,
                                     .heat_map.arena = &harvest->arena };

  char text[ANNOT_MACHINE_TEXT_BYTES];
  annot_machine_text (machine, text);
  annot_header_create (&harvest->profile, runs, text,
                       annot_machine_events (machine));
  if (strcmp (machine->preset, "host") == 0)
    annot_header_set_host_core (&harvest->profile);
  return harvest;
}

void
annot_harvest_finish (struct annot_harvest *harvest)
{
  for (enum annot_key key = 0; key < ANNOT_N_KEYS; key++)
    if (annot_keys[key].role == ANNOT_ROLE_EVENT && harvest->totals[key])
      annot_header_add_count (&harvest->profile, ANNOT_KEY_TOTAL,
                              annot_keys[key].name, harvest->totals[key]);

  for (const struct annot_nameless_calls *calls = harvest->nameless_calls;
       calls; calls = calls->next)
    {
      Dl_info symbol;
      bool named
          = dladdr ((const void *)calls->target, &symbol) && symbol.dli_sname;
      annot_attrs_add_bar (&calls->block->attrs, calls->op, ANNOT_KEY_CALLEE,
                           named ? symbol.dli_sname : "(unknown)",
                           calls->count);
    }
}

void
annot_harvest_free (struct annot_harvest *harvest)
{
  if (!harvest)
    return;
  struct annot_arena arena = harvest->arena;
  annot_arena_release (&arena, annot_unmap);
}
