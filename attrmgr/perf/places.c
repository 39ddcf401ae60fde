/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An address at run time becomes one of the binary through the mappings that
   perf saw.  Text often lacks those; it is then found by its symbol, and that
   gives away the mapping.  Code moves by whole pages, so a symbol whose place
   in its page has changed betrays another build.  */
#include "perf/places.h"

#include <inttypes.h>
#include <stdio.h>

#include <libiberty/libiberty.h>

#define PAGE_BYTES 4096

/* Only programs with fixed addresses are mapped this low.  */
#define MAX_FIXED_ADDRESS UINT32_MAX

struct annot_sampled_module *
annot_module_named (struct annot_places *places, const char *name)
{
  struct annot_sampled_module **link = &places->modules;
  for (struct annot_sampled_module *each; (each = *link); link = &each->next)
    if (each->is_given ? strcmp (lbasename (each->name), lbasename (name)) == 0
                       : strcmp (each->name, name) == 0)
      return each;
  *link = ANNOT_NEW (places->names.arena, struct annot_sampled_module, 1);
  **link = (struct annot_sampled_module){ .name = annot_tally_add (
                                              &places->names, name, 0) };
  return *link;
}

/* perf may pad a build id with zeros, or cut it short.  */
static bool
is_same_build (const char *a, const char *b)
{
  return !a || !b || strncmp (a, b, strnlen (a, strlen (b))) == 0;
}

/* Return whether MODULE has a binary.  Most that are mapped never need it.  */
static bool
open_module (struct annot_places *places, struct annot_sampled_module *module)
{
  if (!module->is_opened
      && (module->binary
          = annot_binary_open (module->name, places->names.arena)))
    module->debug = annot_debug_open (module->binary, &places->names);
  module->is_opened = true;
  return module->binary;
}

bool
annot_give_binary (struct annot_places *places, const char *path)
{
  struct annot_sampled_module *module = annot_module_named (places, path);
  module->is_given = true;
  return open_module (places, module);
}

void
annot_add_mapping (struct annot_sampled_module *module,
                   struct annot_mapping mapping, struct annot_arena *arena)
{
  mapping.older = module->mappings;
  module->mappings = ANNOT_NEW (arena, struct annot_mapping, 1);
  *module->mappings = mapping;
}

static hashval_t
hash_place (const void *entry)
{
  const struct annot_code_place *place = entry;
  return htab_hash_pointer (place->symbol) + (hashval_t)place->address;
}

static int
is_same_place (const void *left, const void *right)
{
  const struct annot_code_place *a = left;
  const struct annot_code_place *b = right;
  return a->module == b->module && a->symbol == b->symbol
         && a->address == b->address && a->is_placed == b->is_placed
         && a->has_offset == b->has_offset;
}

static struct annot_code_place *
intern_place (struct annot_places *places, const struct annot_code_place *like)
{
  struct annot_arena *arena = places->names.arena;
  if (!places->table)
    places->table = annot_new_table (hash_place, is_same_place, arena);
  void **slot = htab_find_slot (places->table, like, INSERT);
  if (*slot)
    return *slot;

  struct annot_code_place *place
      = ANNOT_NEW (arena, struct annot_code_place, 1);
  *place = *like;
  if (place->is_placed && place->module->debug)
    place->point = annot_point_at (place->module->debug, place->address);
  ANNOT_APPEND (arena, places->items, places->count, place);
  return *slot = place;
}

struct annot_code_place *
annot_place_at (struct annot_places *places,
                struct annot_sampled_module *module, uint64_t address)
{
  const struct annot_function_symbol *symbol
      = annot_symbol_at (module->binary, address);
  return intern_place (places,
                       &(struct annot_code_place){
                           .module = module,
                           .symbol = symbol ? symbol->name : NULL,
                           .address = address,
                           .is_placed = true,
                           .has_offset = symbol,
                           .offset = symbol ? address - symbol->start : 0,
                       });
}

static bool
find_file_offset (const struct annot_sampled_module *module,
                  const struct annot_location *location, uint64_t *offset)
{
  const struct annot_mapping *mapping
      = annot_mapping_at (module->mappings, location->address);
  *offset = location->address;
  if (mapping)
    *offset += mapping->file_offset - mapping->start;
  return location->has_address && (mapping || location->is_in_file);
}

static bool
find_by_address (const struct annot_sampled_module *module,
                 const struct annot_location *location, uint64_t *address)
{
  const struct annot_binary *binary = module->binary;
  uint64_t offset;
  if (find_file_offset (module, location, &offset)
      && annot_binary_address (binary, offset, address))
    return true;
  *address = location->address;
  return binary->is_fixed && annot_mapping_at (binary->segments, *address);
}

/* Set *ADDRESS to where in one of NAMESAKES the LOCATION can be.  */
static bool
find_by_symbol (struct annot_function_symbols namesakes,
                const struct annot_location *location, uint64_t *address)
{
  for (size_t i = 0; i < namesakes.count; i++)
    {
      const struct annot_function_symbol *symbol = &namesakes.items[i];
      uint64_t in_page = (location->address - symbol->start) % PAGE_BYTES;
      uint64_t offset = location->has_offset ? location->offset : in_page;
      *address = symbol->start + offset;
      if (offset < symbol->bytes
          && (location->has_offset
                  ? !location->has_address || offset % PAGE_BYTES == in_page
                  : location->has_address && symbol->bytes <= PAGE_BYTES))
        return true;
    }
  return false;
}

/* LOCATION has shown where the binary's ADDRESS was at run time.  */
static void
infer_mapping (struct annot_sampled_module *module,
               const struct annot_location *location, uint64_t address,
               struct annot_arena *arena)
{
  const struct annot_mapping *segment
      = annot_mapping_at (module->binary->segments, address);
  if (!segment || !location->has_address || location->is_in_file)
    return;
  struct annot_mapping mapping = *segment;
  mapping.start += location->address - address;
  annot_add_mapping (module, mapping, arena);
}

/* Set *ADDRESS to that of LOCATION in the binary of MODULE, if it can.  */
static bool
find_in_module (struct annot_places *places,
                struct annot_sampled_module *module,
                const struct annot_location *location, uint64_t *address)
{
  if (!open_module (places, module))
    return false;
  module->is_other_build
      |= !is_same_build (module->build, module->binary->build);

  struct annot_function_symbols namesakes = { 0 };
  if (location->symbol && !location->is_inlined)
    namesakes = annot_symbols_named (module->binary, location->symbol);
  uint64_t by_symbol = 0;
  bool is_found = find_by_symbol (namesakes, location, &by_symbol);
  module->is_other_build
      |= namesakes.count && location->has_offset && !is_found;
  if (module->is_other_build)
    return false;

  if (find_by_address (module, location, address))
    return true;
  if (is_found)
    infer_mapping (module, location, *address = by_symbol, places->names.arena);
  return is_found;
}

/* Whether LOCATION, which names no module, seems to be in MODULE.  */
static bool
may_hold (const struct annot_sampled_module *module,
          const struct annot_location *location)
{
  if (annot_mapping_at (module->mappings, location->address))
    return true;
  if (!module->binary)
    return false;
  if (location->symbol && !location->is_inlined)
    return annot_symbols_named (module->binary, location->symbol).count;

  uint64_t address;
  if (!find_by_address (module, location, &address))
    return false;
  const struct annot_function_symbol *symbol
      = annot_symbol_at (module->binary, address);
  return !location->is_in_file
         || (symbol && address - symbol->start == location->offset);
}

static struct annot_sampled_module *
module_of (struct annot_places *places, const struct annot_location *location)
{
  if (location->module)
    return annot_module_named (places, location->module);
  for (struct annot_sampled_module *each = places->modules; each;
       each = each->next)
    if (may_hold (each, location))
      return each;
  return annot_module_named (places, "");
}

struct annot_code_place *
annot_place_of (struct annot_places *places,
                const struct annot_location *location)
{
  struct annot_sampled_module *module = module_of (places, location);
  uint64_t address;
  if (find_in_module (places, module, location, &address))
    return annot_place_at (places, module, address);

  struct annot_code_place like
      = { .module = module, .address = location->address };
  if (location->symbol)
    {
      like.symbol = annot_tally_add (&places->names, location->symbol, 0);
      like.has_offset = location->has_offset;
      like.address = like.offset = location->offset;
    }
  else if (like.address > MAX_FIXED_ADDRESS
           && find_file_offset (module, location, &address))
    like.address = address;
  return intern_place (places, &like);
}

const char *
annot_place_function (struct annot_places *places,
                      const struct annot_code_place *place)
{
  if (place->point.body)
    return place->point.body->name;
  if (place->symbol)
    return place->symbol;
  char name[sizeof "0xffffffffffffffff"];
  snprintf (name, sizeof name, "%#" PRIx64, place->address);
  return annot_tally_add (&places->names, place->address ? name : "[unknown]",
                          0);
}

void
annot_places_close (struct annot_places *places)
{
  for (struct annot_sampled_module *each = places->modules; each;
       each = each->next)
    if (each->binary)
      annot_binary_close (each->binary);
}
