/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An address at run time becomes one of the binary through the mappings that
   perf saw.  Text often lacks those; it is then found by its symbol, and that
   gives away the mapping.  Code moves by whole pages, so a symbol whose place
   in its page has changed betrays another build.

   In a call stack, some versions of perf print offsets into the file, and
   others addresses at run time.  Most numbers can be only one of the two.  But
   a program that is linked at 0x400000 and has more than 4 MiB of code has both
   an offset 0x401000 and an address 0x401000.  Then the symbol decides, or else
   the frames that could be read in only one way.  */
#include "perf/places.h"

#include <inttypes.h>
#include <stdio.h>

#include "support/memory.h"

#define PAGE_BYTES 4096

/* Only programs with fixed addresses are mapped this low.  */
#define MAX_FIXED_ADDRESS UINT32_MAX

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
  bool is_new;
  struct annot_code_place *place
      = annot_intern (places->table, like, sizeof *like, &is_new);
  if (!is_new)
    return place;
  if (place->is_placed && place->module->debug)
    place->point = annot_point_at (place->module->debug, place->address);
  ANNOT_APPEND (arena, places->items, places->count, place);
  return place;
}

struct annot_code_place *
annot_place_at (struct annot_places *places,
                struct annot_sampled_module *module, uint64_t address)
{
  const struct annot_function_symbol *symbol
      = annot_function_at (module->binary, address);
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

/* Set *OFFSET to the place in MODULE's file that was mapped at ADDRESS.  */
static bool
find_file_offset (const struct annot_sampled_module *module, uint64_t address,
                  uint64_t *offset)
{
  const struct annot_mapping *mapping
      = annot_mapping_at (module->mappings, address);
  if (mapping)
    *offset = address - mapping->start + mapping->file_offset;
  return mapping;
}

/* The addresses in a binary that the address of a location can mean: one for
   each of the two certain kinds, or 0.  */
struct readings
{
  uint64_t at_run_time, in_file;
};

/* Whether the code at ADDRESS fits what perf says of LOCATION's symbol.  The
   name is not compared, since an alias or an inlined function has another.  */
static bool
fits_symbol (const struct annot_binary *binary,
             const struct annot_location *location, uint64_t address)
{
  const struct annot_function_symbol *symbol
      = annot_symbol_at (binary, address);
  if (!symbol || !location->symbol)
    return false;
  if (location->has_offset)
    return address - symbol->start == location->offset;
  struct annot_function_symbols namesakes
      = annot_symbols_named (binary->by_name, location->symbol);
  for (size_t i = 0; i < namesakes.count; i++)
    if (namesakes.items[i].start == symbol->start)
      return true;
  return false;
}

static struct readings
read_address (const struct annot_sampled_module *module,
              const struct annot_location *location)
{
  const struct annot_binary *binary = module->binary;
  struct readings found = { 0 };
  if (!location->has_address)
    return found;
  if (location->kind != ANNOT_AT_RUN_TIME)
    annot_binary_address (binary, location->address, &found.in_file);
  if (location->kind == ANNOT_IN_FILE)
    return found;

  uint64_t offset;
  if (binary->is_fixed
      && annot_mapping_at (binary->segments, location->address))
    found.at_run_time = location->address;
  else if (find_file_offset (module, location->address, &offset))
    annot_binary_address (binary, offset, &found.at_run_time);

  if (found.at_run_time && found.in_file)
    {
      bool fits_in_file = fits_symbol (binary, location, found.in_file);
      if (fits_in_file != fits_symbol (binary, location, found.at_run_time))
        *(fits_in_file ? &found.at_run_time : &found.in_file) = 0;
    }
  return found;
}

static bool
find_by_address (const struct annot_places *places,
                 struct annot_sampled_module *module,
                 const struct annot_location *location, uint64_t *address)
{
  struct readings found = read_address (module, location);
  if (!found.at_run_time || !found.in_file)
    *address = found.at_run_time | found.in_file;
  else if (places->knows_stack_kind)
    *address = places->stack_kind == ANNOT_IN_FILE ? found.in_file
                                                   : found.at_run_time;
  else
    {
      module->is_ambiguous = true;
      *address = 0;
    }
  return *address;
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
  if (!segment || !location->has_address || location->kind != ANNOT_AT_RUN_TIME)
    return;
  struct annot_mapping mapping = *segment;
  mapping.start += location->address - address;
  annot_add_range (&module->mappings, mapping, arena);
}

/* Set *ADDRESS to that of LOCATION in the binary of MODULE, if it can.  */
static bool
find_in_module (struct annot_places *places,
                struct annot_sampled_module *module,
                const struct annot_location *location, uint64_t *address)
{
  if (!annot_open_module (places, module))
    return false;

  struct annot_function_symbols namesakes = { 0 };
  if (location->symbol && !location->is_inlined)
    namesakes = annot_symbols_named (module->binary->by_name, location->symbol);
  uint64_t by_symbol = 0;
  bool is_found = find_by_symbol (namesakes, location, &by_symbol);
  module->is_other_build
      |= namesakes.count && location->has_offset && !is_found;
  if (module->is_other_build)
    return false;

  if (find_by_address (places, module, location, address))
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
    return annot_symbols_named (module->binary->by_name, location->symbol)
        .count;

  struct readings found = read_address (module, location);
  if (location->kind == ANNOT_AT_RUN_TIME)
    return found.at_run_time;
  return fits_symbol (module->binary, location, found.in_file)
         || (found.at_run_time
             && (!location->symbol
                 || fits_symbol (module->binary, location, found.at_run_time)));
}

static struct annot_sampled_module *
module_of (struct annot_places *places, const struct annot_location *location)
{
  if (location->module)
    return annot_module_named (places, location->module, NULL);
  for (struct annot_sampled_module *each = places->modules; each;
       each = each->next)
    if (may_hold (each, location))
      return each;
  return annot_module_named (places, "", NULL);
}

/* Learn what the addresses in stacks are, if FRAME can be only one kind.  */
static void
study_frame (struct annot_places *places, const struct annot_location *frame)
{
  struct annot_sampled_module *module = module_of (places, frame);

  /* All versions of perf print the kernel's addresses as they are.  */
  if (frame->kind != ANNOT_IN_STACK || *module->name == '[' || !*module->name
      || frame->address > INT64_MAX)
    return;
  struct readings found = { .at_run_time = frame->address };
  if (frame->address <= MAX_FIXED_ADDRESS)
    {
      if (!annot_open_module (places, module) || module->is_other_build)
        return;
      found = read_address (module, frame);
    }
  places->knows_stack_kind = !found.at_run_time != !found.in_file;
  places->stack_kind = found.in_file ? ANNOT_IN_FILE : ANNOT_AT_RUN_TIME;
}

void
annot_study_stack (struct annot_places *places,
                   const struct annot_sample *sample)
{
  for (size_t i = 0; i < sample->n_frames && !places->knows_stack_kind; i++)
    study_frame (places, &sample->frames[i]);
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
      like.symbol = annot_sums_add (&places->names, location->symbol, 0);
      like.has_offset = location->has_offset;
      like.address = like.offset = location->offset;
    }
  else if (like.address > MAX_FIXED_ADDRESS)
    find_file_offset (module, location->address, &like.address);
  return intern_place (places, &like);
}

struct annot_body *
annot_outermost_body (const struct annot_code_place *place)
{
  struct annot_body *body = place->point.body;
  while (body && body->call.body)
    body = body->call.body;
  return body;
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
  return annot_sums_add (&places->names, place->address ? name : "[unknown]",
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
