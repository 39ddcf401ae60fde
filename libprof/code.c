/* SPDX-License-Identifier: MIT */
/* Turning a module's tables into runs, fetches and accesses with ids.  */

#include "code.h"

/* Where a block's instructions are.  */
struct block_place
{
  uint64_t address;
  uint64_t last_address; /* Of its last instruction.  */
  uint64_t end;
  uint32_t first_instruction;
};

struct builder
{
  struct annot_code *code;
  const struct annot_options *options;
  unsigned line_shift;
  uint32_t line_bias; /* From an address's line to its number.  */
  bool filters_lines;

  const struct annot_function *function;
  ANNOT_ARRAY (struct block_place) places;
};

static uint32_t
line_of (const struct builder *builder, uint64_t address)
{
  return (address >> builder->line_shift) + builder->line_bias;
}

static void
place_blocks (struct builder *builder)
{
  const struct annot_function *function = builder->function;
  uint32_t instruction = 0;
  for (uint32_t i = 0; i < function->entry->blocks; i++)
    {
      const struct annot_block_entry *block = &function->blocks[i];
      struct block_place *place = &builder->places.at[i];
      place->address = function->section_addresses[block->part] + block->offset;
      place->first_instruction = instruction;
      place->end = place->address;
      for (uint32_t n = 0; n < block->instructions; n++)
        {
          place->last_address = place->end;
          place->end += function->instructions[instruction++].bytes;
        }
    }
}

/* Add the fetches of BLOCK.  *LINE is the line last fetched.  With filter=no,
   every instruction is a fetch.  */
static bool
add_fetches (struct builder *builder, uint32_t block, uint32_t *line)
{
  const struct annot_function *function = builder->function;
  const struct block_place *place = &builder->places.at[block];
  bool filter = builder->options->filter;
  if (filter && line_of (builder, place->address) == *line
      && line_of (builder, place->end - 1) == *line)
    return true;

  struct annot_code *code = builder->code;
  uint32_t count = function->blocks[block].instructions;
  if (!ANNOT_RESERVE (code->fetches, code->fetches.count + count))
    return false;

  uint64_t address = place->address;
  for (uint32_t i = place->first_instruction; count--; i++)
    {
      uint32_t bytes = function->instructions[i].bytes;
      if (!bytes)
        continue;
      uint32_t first = line_of (builder, address);
      uint32_t last = line_of (builder, address + bytes - 1);
      if (!filter || first != *line || last != *line)
        code->fetches.at[code->fetches.count++] = (struct annot_fetch){
          address, function->first_instruction + i, bytes, { first, last }
        };
      *line = last;
      address += bytes;
    }
  return true;
}

/* Choose the lines that stand for the fetches of RUN, which is entered from
   the line KNOWN.  Most runs bring in no more than two.  */
static void
choose_lines (struct annot_run *run, const struct annot_fetch *fetch,
              size_t fetches, uint32_t known)
{
  uint32_t lines[2] = { known, known };
  unsigned count = 0;
  for (; fetches--; fetch++)
    {
      if (fetch->lines[1] - fetch->lines[0] > 1)
        return;
      for (int i = 0; i < 2; i++)
        {
          if (fetch->lines[i] == known)
            continue;
          if (count == 2)
            return;
          known = lines[1] = lines[count++] = fetch->lines[i];
        }
    }
  run->lines[0] = lines[0];
  run->lines[1] = lines[1];
}

static bool
add_run (struct builder *builder, const struct annot_run_entry *entry)
{
  struct annot_code *code = builder->code;
  const struct annot_block_entry *blocks = builder->function->blocks;
  struct annot_run run
      = { { ANNOT_NO_LINE, ANNOT_NO_LINE }, annot_no_outcome () };
  struct annot_run_details details = { .first_fetch = code->fetches.count };

  uint32_t known = ANNOT_NO_LINE;
  if (entry->cause == ANNOT_RUN_TAKEN || entry->cause == ANNOT_RUN_NOT_TAKEN)
    {
      const struct block_place *from = &builder->places.at[entry->from];
      run.outcome = annot_outcome_of (from->last_address,
                                      entry->cause == ANNOT_RUN_TAKEN);
      known = line_of (builder, from->end - 1);
    }
  else if (entry->cause == ANNOT_RUN_INDIRECT)
    {
      details.branch_address = builder->places.at[entry->from].last_address;
      details.is_indirect = true;
      details.is_call
          = blocks[entry->from].ending == ANNOT_ENDS_IN_INDIRECT_CALL;
    }

  uint32_t line = known;
  for (uint32_t b = entry->first; b != ANNOT_NO_INDEX; b = blocks[b].next)
    if (!add_fetches (builder, b, &line))
      return false;
  details.fetches = code->fetches.count - details.first_fetch;
  if (builder->filters_lines)
    choose_lines (&run, code->fetches.at + details.first_fetch, details.fetches,
                  known);

  code->runs.at[code->runs.count++] = run;
  code->details.at[code->details.count++] = details;
  return true;
}

static void
add_accesses (struct builder *builder)
{
  const struct annot_function *function = builder->function;
  uint32_t line_bytes
      = builder->options->machine.caches[ANNOT_DCACHE].line_bytes;
  struct annot_code *code = builder->code;
  for (uint32_t i = 0; i < function->entry->accesses; i++)
    {
      const struct annot_access_entry *entry = &function->accesses[i];
      struct annot_access *access = &code->accesses.at[code->accesses.count++];
      bool in_one_line
          = entry->flags & ANNOT_ACCESS_ALIGNED && entry->bytes <= line_bytes;
      access->bytes = in_one_line ? 1 : entry->bytes;
      access->displacement = entry->displacement;
      access[-1].is_followed = entry->flags & ANNOT_ACCESS_FOLLOWS;
    }
}

static bool
add_function (struct builder *builder, struct annot_function *function)
{
  struct annot_code *code = builder->code;
  const struct annot_function_entry *entry = function->entry;
  if (!ANNOT_RESERVE (code->runs, code->runs.count + entry->runs)
      || !ANNOT_RESERVE (code->details, code->details.count + entry->runs)
      || !ANNOT_RESERVE (code->accesses, code->accesses.count + entry->accesses)
      || !ANNOT_RESERVE (builder->places, entry->blocks))
    return false;

  function->first_run = code->runs.count;
  function->first_access = code->accesses.count;
  function->first_instruction = code->instructions;
  code->instructions += entry->instructions;

  builder->function = function;
  place_blocks (builder);
  for (uint32_t i = 0; i < entry->runs; i++)
    if (!add_run (builder, &function->runs[i]))
      return false;
  add_accesses (builder);

  uint32_t *id = (uint32_t *)annot_follow (&entry->ids);
  for (uint32_t i = 0; i < entry->runs; i++)
    *id++ = function->first_run + i;
  for (uint32_t i = 0; i < entry->accesses; i++)
    *id++ = function->first_access + i;
  return true;
}

/* Number the lines of MODULE after those of the others.  */
static void
number_lines (struct builder *builder, const struct annot_module *module)
{
  const uint64_t round = ANNOT_FILTER_SETS;
  const struct annot_part *last = &module->parts[module->n_parts - 1];
  uint64_t end = last->probed_start
                 + last->function->entry->parts[last->index].probed_bytes;
  uint64_t first_line
      = module->parts[0].probed_start >> builder->line_shift & -round;
  builder->line_bias = builder->code->lines - first_line;
  builder->code->lines = (line_of (builder, end) + round) & -round;
}

bool
annot_code_start (struct annot_code *code)
{
  if (!ANNOT_RESERVE (code->runs, 1) || !ANNOT_RESERVE (code->details, 1)
      || !ANNOT_RESERVE (code->accesses, 1))
    return false;
  code->runs.at[0] = (struct annot_run){ { ANNOT_NO_LINE, ANNOT_NO_LINE },
                                         annot_no_outcome () };
  code->accesses.at[0].bytes = 1;
  code->runs.count = code->details.count = code->accesses.count = 1;
  /* A filter starts as zeros, which must match no line.  */
  code->lines = ANNOT_FILTER_SETS;
  return true;
}

bool
annot_code_add (struct annot_code *code, struct annot_module *module,
                const struct annot_options *options)
{
  if (!module->n_parts)
    return true;

  const struct annot_cache_geometry *icache
      = &options->machine.caches[ANNOT_ICACHE];
  struct builder builder = {
    .code = code,
    .options = options,
    .line_shift = __builtin_ctz (icache->line_bytes),
    .filters_lines = annot_can_filter (options, ANNOT_ICACHE),
  };
  number_lines (&builder, module);

  bool ok = true;
  for (size_t i = 0; ok && i < module->n_functions; i++)
    ok = add_function (&builder, &module->functions[i]);
  ANNOT_RELEASE (builder.places);
  return ok;
}
