/* SPDX-License-Identifier: MIT */
/* Turning a module's tables into runs, fetches and accesses with ids.  */

#include "modules/code.h"

#include <sys/param.h>

#include "modules/runs.h"

/* The bytes of an asm statement are fetched this many at a time.  */
enum
{
  MAX_FETCH_BYTES = 16
};

struct builder
{
  struct annot_code *code;
  const struct annot_machine *machine;
  bool filter;
  unsigned line_shift;
  uint64_t bias;      /* From an address to its offset in all the code.  */
  uint32_t line_bias; /* From a line's address to its number.  */

  const struct annot_function *function;
  ANNOT_ARRAY (struct annot_block_extent) extents;
  ANNOT_ARRAY (uint32_t) offsets; /* Of each instruction, in all the code.  */
};

static uint32_t
line_of (const struct builder *builder, uint64_t address)
{
  return (address >> builder->line_shift) + builder->line_bias;
}

static void
find_extents (struct builder *builder)
{
  const struct annot_function *function = builder->function;
  uint32_t instruction = 0;
  for (uint32_t i = 0; i < function->entry->blocks; i++)
    {
      const struct annot_block_entry *block = &function->blocks[i];
      struct annot_block_extent *extent = &builder->extents.at[i];
      extent->address
          = function->section_addresses[block->part] + block->offset;
      extent->first_instruction = instruction;
      extent->end = extent->address;
      extent->instructions = 0;
      for (uint32_t n = 0; n < block->instructions; n++, instruction++)
        {
          builder->offsets.at[instruction] = extent->end + builder->bias;
          extent->last_address = extent->end;
          extent->end += function->instructions[instruction].bytes;
          extent->instructions += function->instructions[instruction].bytes > 0;
        }
    }
}

/* Add the fetch of the BYTES at ADDRESS by the instruction ID, unless they are
   in *LINE, the line last fetched.  With filter=no, add it anyway.  */
static bool
add_fetch (struct builder *builder, uint32_t id, uint64_t address,
           uint32_t bytes, uint32_t *line)
{
  uint32_t first = line_of (builder, address);
  uint32_t last = line_of (builder, address + bytes - 1);
  if (builder->filter && first == *line && last == *line)
    return true;

  struct annot_code *code = builder->code;
  if (!ANNOT_RESERVE (code->fetches, code->fetches.count + 1))
    return false;
  code->fetches.at[code->fetches.count++]
      = (struct annot_fetch){ address, id, first, last - first + 1, bytes };
  *line = last;
  return true;
}

static bool
add_fetches (struct builder *builder, uint32_t block, uint32_t *line)
{
  const struct annot_function *function = builder->function;
  const struct annot_block_extent *extent = &builder->extents.at[block];
  uint64_t address = extent->address;
  for (uint32_t i = extent->first_instruction; address < extent->end; i++)
    for (uint32_t left = function->instructions[i].bytes; left;)
      {
        uint32_t bytes = left < MAX_FETCH_BYTES ? left : MAX_FETCH_BYTES;
        if (!add_fetch (builder, function->first_instruction + i, address,
                        bytes, line))
          return false;
        address += bytes;
        left -= bytes;
      }
  return true;
}

/* Give out COUNT numbers for lines or bundles, and return the first.  */
static uint32_t
new_numbers (struct annot_code *code, size_t count)
{
  size_t first = code->first_memberships.count;
  if (!ANNOT_RESERVE (code->first_memberships, first + count))
    return ANNOT_NO_LINE;
  code->first_memberships.count += count;
  return first;
}

static bool
add_membership (struct annot_code *code, uint32_t line, uint32_t bundle,
                uint32_t index)
{
  if (!ANNOT_RESERVE (code->memberships, code->memberships.count + 1))
    return false;
  uint32_t *first = &code->first_memberships.at[line];
  code->memberships.at[code->memberships.count]
      = (struct annot_membership){ bundle, index, *first };
  *first = code->memberships.count++;
  return true;
}

/* The line or bundle that stands for the fetches of RUN, which is entered from
   the line KNOWN.  ANNOT_NO_LINE if memory runs out.  */
static uint32_t
choose_lines (struct annot_code *code, struct annot_run_details *run,
              uint32_t known)
{
  uint32_t chosen = ANNOT_IDLE_LINE, index = 0, uses = 0;
  for (uint32_t i = 0; i < run->fetches; i++)
    {
      const struct annot_fetch *fetch = &code->fetches.at[run->first_fetch + i];
      uses += fetch->lines;
      for (uint32_t line = fetch->first_line;
           line < fetch->first_line + fetch->lines; known = line++)
        {
          if (line == known)
            continue;
          if (index == 0)
            chosen = line;
          else if ((index == 1
                    && !((chosen = new_numbers (code, 1))
                         && add_membership (code, known, chosen, 0)))
                   || !add_membership (code, line, chosen, index))
            return ANNOT_NO_LINE;
          index++;
        }
    }
  run->has_bundle = index > 1;
  code->most_line_uses = MAX (code->most_line_uses, uses);
  return chosen;
}

/* Fill in DETAILS with the branch or predicate that leads to the run ENTRY.
   Return the line that it has just fetched, if that is certain.  */
static uint32_t
describe_cause (const struct builder *builder,
                const struct annot_run_entry *entry,
                struct annot_run_details *details)
{
  const struct annot_machine *machine = builder->machine;
  struct annot_branch *branch = &details->branch;
  if (annot_is_predicate_run (entry))
    {
      /* As a branch, it would jump over the work.  */
      branch->address = builder->offsets.at[entry->from];
      branch->taken = entry->cause == ANNOT_RUN_SQUASHED;
      details->is_predicted = details->is_predicate
          = machine->profiles_predicates;
      return ANNOT_NO_LINE;
    }
  if (entry->cause < ANNOT_RUN_TAKEN)
    return ANNOT_NO_LINE;

  const struct annot_block_entry *block
      = &builder->function->blocks[entry->from];
  const struct annot_block_extent *extent = &builder->extents.at[entry->from];
  branch->address = extent->last_address + builder->bias;
  branch->taken = entry->cause != ANNOT_RUN_NOT_TAKEN;
  branch->is_indirect = entry->cause == ANNOT_RUN_INDIRECT;
  branch->likely_taken
      = branch->is_indirect || block->flags & ANNOT_BLOCK_LIKELY_TAKEN;
  /* Which fixed target it has is of no account, only that it has one.  */
  branch->target = branch->address;
  details->follows_taken_branch
      = branch->taken && block->ending != ANNOT_ENDS_IN_REPEAT;
  details->is_call = block->ending == ANNOT_ENDS_IN_INDIRECT_CALL;
  details->is_predicted = machine->profiles_branches
                          && (block->ending != ANNOT_ENDS_IN_REPEAT
                              || machine->counts_like_cachegrind);
  return line_of (builder, extent->end - 1);
}

static void
describe_code (const struct builder *builder,
               const struct annot_run_entry *entry,
               struct annot_run_details *details)
{
  const struct annot_function *f = builder->function;
  details->first_of_function = f->first_run;
  for (uint32_t b = entry->first; b != ANNOT_NO_INDEX; b = f->blocks[b].next)
    {
      uint32_t first = builder->extents.at[b].first_instruction;
      details->origin = f->sites[f->instructions[first].site].origin;
    }
}

static bool
add_run (struct builder *builder, const struct annot_run_entry *entry)
{
  struct annot_code *code = builder->code;
  struct annot_run_details details = { .first_fetch = code->fetches.count };
  uint32_t known = describe_cause (builder, entry, &details), line = known;
  for (uint32_t b = entry->first; b != ANNOT_NO_INDEX;
       b = builder->function->blocks[b].next)
    if (!add_fetches (builder, b, &line))
      return false;
  details.fetches = code->fetches.count - details.first_fetch;
  describe_code (builder, entry, &details);

  const struct annot_predictor_design *design = &builder->machine->predictor;
  struct annot_outcome outcome;
  bool is_short = builder->filter && details.is_predicted
                  && annot_outcome_of (design, &details.branch, &outcome);
  if (is_short && details.is_predicate)
    {
      details.has_outcome = true;
      details.outcome = outcome;
    }
  size_t id = code->details.count++;
  code->instructions.at[id]
      = annot_run_instructions (builder->function, builder->extents.at, entry,
                                builder->machine->counts_like_cachegrind);
  code->roles.at[id]
      = annot_role_of (builder->function, builder->extents.at, entry);
  code->outcomes.at[id]
      = is_short && !details.is_predicate
            ? outcome
            : annot_no_outcome (builder->machine, id,
                                details.is_predicted || details.is_call);
  if (builder->filter)
    code->lines.at[id] = choose_lines (code, &details, known);
  code->details.at[id] = details;
  return !builder->filter || code->lines.at[id] != ANNOT_NO_LINE;
}

static bool
reserve_runs (struct annot_code *code, size_t more)
{
  size_t runs = code->details.count + more;
  return ANNOT_RESERVE (code->lines, runs)
         && ANNOT_RESERVE (code->outcomes, runs)
         && ANNOT_RESERVE (code->instructions, runs)
         && ANNOT_RESERVE (code->roles, runs)
         && ANNOT_RESERVE (code->details, runs);
}

static void
add_accesses (struct builder *builder)
{
  const struct annot_function *function = builder->function;
  uint32_t line_bytes = builder->machine->caches[ANNOT_DCACHE].line_bytes;
  struct annot_access *accesses
      = builder->code->accesses.at + function->first_access;
  for (uint32_t i = 0; i < function->entry->accesses; i++)
    {
      const struct annot_access_entry *entry = &function->accesses[i];
      bool in_one_line
          = entry->flags & ANNOT_ACCESS_ALIGNED && entry->bytes <= line_bytes;
      accesses[i] = (struct annot_access){ in_one_line ? 1 : entry->bytes,
                                           entry->displacement, false,
                                           entry->flags & ANNOT_ACCESS_TREE };
      builder->code->has_trees |= accesses[i].is_note;
      if (entry->flags & ANNOT_ACCESS_FOLLOWS)
        accesses[i - 1].is_followed = true;
    }
}

static bool
add_function (struct builder *builder, struct annot_function *function)
{
  struct annot_code *code = builder->code;
  const struct annot_function_entry *entry = function->entry;
  size_t ids = code->accesses.count + entry->accesses + entry->instructions;
  if (!reserve_runs (code, entry->runs) || !ANNOT_RESERVE (code->accesses, ids)
      || !ANNOT_RESERVE (builder->extents, entry->blocks)
      || !ANNOT_RESERVE (builder->offsets, entry->instructions))
    return false;

  function->first_run = code->details.count;
  function->first_access = code->accesses.count;
  function->first_instruction = function->first_access + entry->accesses;
  code->accesses.count = ids;

  builder->function = function;
  find_extents (builder);
  for (uint32_t i = 0; i < entry->runs; i++)
    if (!add_run (builder, &function->runs[i]))
      return false;
  add_accesses (builder);
  return true;
}

/* Tell the probes of FUNCTION their ids, which have been zero so far.  */
static void
publish_ids (const struct annot_function *function)
{
  const struct annot_function_entry *entry = function->entry;
  uint32_t *id = (uint32_t *)annot_follow (&entry->ids);
  for (uint32_t i = 0; i < entry->runs; i++)
    *id++ = function->first_run + i;
  for (uint32_t i = 0; i < entry->accesses; i++)
    *id++ = function->first_access + i;
}

/* Lay the code of MODULE after that of the others.  */
static bool
append_code (struct builder *builder, const struct annot_module *module)
{
  const uint64_t page = ANNOT_PAGE_BYTES;
  const struct annot_part *last = &module->parts[module->n_parts - 1];
  uint64_t end = last->function->section_addresses[last->index]
                 + last->function->entry->parts[last->index].end;
  uint64_t start = module->parts[0].probed_start & -page;
  uint64_t bytes = (end - start + page) & -page;
  builder->bias = builder->code->bytes - start;
  builder->code->bytes += bytes;

  uint32_t first = new_numbers (builder->code, bytes >> builder->line_shift);
  builder->line_bias = first - (start >> builder->line_shift);
  return first != ANNOT_NO_LINE;
}

bool
annot_code_start (struct annot_code *code, const struct annot_machine *machine)
{
  if (!reserve_runs (code, 1)
      || !ANNOT_RESERVE (code->first_memberships, ANNOT_IDLE_LINE + 1)
      || !ANNOT_RESERVE (code->memberships, 1)
      || !ANNOT_RESERVE (code->accesses, ANNOT_FIXED_ACCESSES))
    return false;
  code->outcomes.at[0] = annot_no_outcome (machine, 0, false);
  code->accesses.at[0] = (struct annot_access){ .bytes = 1 };
  for (uint32_t id = ANNOT_NOTE_FIRST; id < ANNOT_FIXED_ACCESSES; id++)
    code->accesses.at[id].is_note = true;
  code->details.count = code->memberships.count = 1;
  code->first_memberships.count = ANNOT_IDLE_LINE + 1;
  code->accesses.count = ANNOT_FIXED_ACCESSES;
  code->bytes = 2 * ANNOT_PAGE_BYTES;
  return true;
}

bool
annot_code_add (struct annot_code *code, struct annot_module *module,
                const struct annot_options *options)
{
  if (!module->n_parts)
    return true;

  struct builder builder = {
    .code = code,
    .machine = &options->machine,
    .filter = options->filter,
    .line_shift
    = __builtin_ctz (options->machine.caches[ANNOT_ICACHE].line_bytes),
  };
  bool ok = append_code (&builder, module);
  for (size_t i = 0; ok && i < module->n_functions; i++)
    ok = add_function (&builder, &module->functions[i]);
  for (size_t i = 0; ok && i < module->n_functions; i++)
    publish_ids (&module->functions[i]);
  ANNOT_RELEASE (builder.extents);
  ANNOT_RELEASE (builder.offsets);
  return ok;
}
