/* SPDX-License-Identifier: MIT */
/* From the counts of a function's runs and accesses to those of its sites.

   Nothing counts executions of blocks, instructions or ordinary accesses while
   the program runs.  They all follow here from the runs.  */

#include "tally.h"

#include <string.h>

/* The assembler pads code with no-ops of at most this length.  */
enum
{
  LONGEST_NOP_BYTES = 11
};

static uint64_t
larger (uint64_t a, uint64_t b)
{
  return a > b ? a : b;
}

bool
annot_function_ran (const struct annot_function *function,
                    const struct annot_counts *counts)
{
  for (uint32_t i = 0; i < function->entry->runs; i++)
    if (counts->runs.at[function->first_run + i].executions)
      return true;
  return false;
}

static void
find_last_sites (struct annot_tally *tally,
                 const struct annot_function *function)
{
  const struct annot_instruction_entry *end = function->instructions;
  for (uint32_t b = 0; b < function->entry->blocks; b++)
    {
      end += function->blocks[b].instructions;
      tally->blocks.at[b]
          = (struct annot_block_tally){ .last_site = end[-1].site };
    }
}

static void
tally_run (struct annot_tally *tally, const struct annot_function *function,
           const struct annot_run_entry *run, struct annot_run_counts counts)
{
  for (uint32_t b = run->first; b != ANNOT_NO_INDEX;
       b = function->blocks[b].next)
    tally->blocks.at[b].executions += counts.executions;
  if (run->cause == ANNOT_RUN_ENTRY)
    tally->entries += counts.executions;
  if (run->from == ANNOT_NO_INDEX || run->cause > ANNOT_RUN_INDIRECT)
    return;

  struct annot_block_tally *from = &tally->blocks.at[run->from];
  uint64_t *site = tally->sites.at[from->last_site].counts;
  if (run->cause == ANNOT_RUN_RETURN || run->cause == ANNOT_RUN_NOT_TAKEN)
    from->fall_throughs += counts.executions;
  if (run->cause == ANNOT_RUN_TAKEN)
    site[ANNOT_KEY_TAKEN] += counts.executions;
  if (run->cause == ANNOT_RUN_INDIRECT)
    {
      site[ANNOT_KEY_INDIRECT_BRANCHES] += counts.executions;
      site[ANNOT_KEY_INDIRECT_MISPREDICTS] += counts.mispredicts;
    }
  else if (run->cause != ANNOT_RUN_RETURN)
    {
      site[ANNOT_KEY_BRANCHES] += counts.executions;
      site[ANNOT_KEY_MISPREDICTS] += counts.mispredicts;
    }
}

/* Count the COUNT instructions from FIRST, which are those of the block B.  */
static void
tally_instructions (struct annot_tally *tally,
                    const struct annot_function *function, uint32_t b,
                    uint32_t first, struct annot_counts *counts)
{
  const struct annot_block_entry *block = &function->blocks[b];
  const struct annot_block_tally *ran = &tally->blocks.at[b];
  uint64_t visits = block->ending == ANNOT_ENDS_IN_REPEAT ? ran->fall_throughs
                                                          : ran->executions;
  uint32_t end = block->offset;

  for (uint32_t i = first; i < first + block->instructions; i++)
    {
      const struct annot_instruction_entry *entry = &function->instructions[i];
      if (!entry->bytes)
        continue;
      struct annot_site_tally *site = &tally->sites.at[entry->site];
      struct annot_misses *misses
          = &counts->instructions.at[function->first_instruction + i];
      site->visits = larger (site->visits, visits);
      site->counts[ANNOT_KEY_INSTRUCTIONS] += ran->executions;
      site->counts[ANNOT_KEY_I1_MISSES] += misses->first_level;
      site->counts[ANNOT_KEY_LL_INSTRUCTION_MISSES] += misses->last_level;
      if (misses->first_level)
        *misses = (struct annot_misses){ 0 };
      end += entry->bytes;
    }

  if (block->ending == ANNOT_ENDS_IN_CALL
      || block->ending == ANNOT_ENDS_IN_INDIRECT_CALL)
    tally->sites.at[ran->last_site].counts[ANNOT_KEY_CALLS] += ran->executions;
  if (block->flags & ANNOT_BLOCK_FALLS)
    tally->padding_instructions
        += (block->ending == ANNOT_ENDS_PLAINLY ? ran->executions
                                                : ran->fall_throughs)
           * ((block[1].offset - end + LONGEST_NOP_BYTES - 1)
              / LONGEST_NOP_BYTES);
}

/* Count the accesses from FIRST, which are those of the block B.  */
static void
tally_accesses (struct annot_tally *tally,
                const struct annot_function *function, uint32_t b,
                uint32_t first, struct annot_counts *counts)
{
  const struct annot_block_entry *block = &function->blocks[b];
  uint64_t executions = tally->blocks.at[b].executions;
  /* The last time round, a string instruction only finds that it is done.  */
  if (block->ending == ANNOT_ENDS_IN_REPEAT)
    executions -= tally->blocks.at[b].fall_throughs;

  for (uint32_t i = first; i < first + block->accesses; i++)
    {
      const struct annot_access_entry *entry = &function->accesses[i];
      struct annot_access_counts *access
          = &counts->accesses.at[function->first_access + i];
      uint64_t *site = tally->sites.at[entry->site].counts;
      enum annot_key kind
          = entry->flags & ANNOT_ACCESS_PREFETCH ? ANNOT_KEY_PREFETCHES
            : entry->flags & ANNOT_ACCESS_WRITE  ? ANNOT_KEY_WRITES
                                                 : ANNOT_KEY_READS;
      site[kind]
          += entry->flags & ANNOT_ACCESS_VARIES ? access->events : executions;
      site[ANNOT_KEY_D1_MISSES] += access->misses.first_level;
      site[ANNOT_KEY_LL_MISSES] += access->misses.last_level;
      *access = (struct annot_access_counts){ 0 };
    }
}

/* A site has run as often as it did the thing that it is there for.  */
static void
find_executions (struct annot_site_tally *site)
{
  static const enum annot_key purposes[]
      = { ANNOT_KEY_CALLS,      ANNOT_KEY_WRITES,
          ANNOT_KEY_BRANCHES,   ANNOT_KEY_INDIRECT_BRANCHES,
          ANNOT_KEY_PREFETCHES, ANNOT_KEY_READS };
  uint64_t executions = 0;
  for (size_t i = 0; !executions && i < sizeof purposes / sizeof *purposes; i++)
    executions = site->counts[purposes[i]];
  site->counts[ANNOT_KEY_EXECUTIONS] = executions ? executions : site->visits;

  /* Calls and branches are exact even when the statement has many copies.  */
  if (site->counts[ANNOT_KEY_CALLS]
      || (site->counts[ANNOT_KEY_BRANCHES] && !site->counts[ANNOT_KEY_WRITES]))
    site->visits = executions;
}

bool
annot_tally_function (struct annot_tally *tally,
                      const struct annot_function *function,
                      struct annot_counts *counts)
{
  const struct annot_function_entry *entry = function->entry;
  if (!ANNOT_RESERVE (tally->sites, entry->sites)
      || !ANNOT_RESERVE (tally->blocks, entry->blocks))
    return false;
  memset (tally->sites.at, 0, entry->sites * sizeof *tally->sites.at);
  tally->entries = tally->padding_instructions = 0;
  find_last_sites (tally, function);

  for (uint32_t i = 0; i < entry->runs; i++)
    {
      struct annot_run_counts *run = &counts->runs.at[function->first_run + i];
      if (run->executions)
        tally_run (tally, function, &function->runs[i], *run);
      *run = (struct annot_run_counts){ 0 };
    }

  uint32_t instruction = 0, access = 0;
  for (uint32_t b = 0; b < entry->blocks; b++)
    {
      tally_instructions (tally, function, b, instruction, counts);
      tally_accesses (tally, function, b, access, counts);
      instruction += function->blocks[b].instructions;
      access += function->blocks[b].accesses;
    }
  for (uint32_t i = 0; i < entry->sites; i++)
    find_executions (&tally->sites.at[i]);
  return true;
}

void
annot_tally_release (struct annot_tally *tally)
{
  ANNOT_RELEASE (tally->sites);
  ANNOT_RELEASE (tally->blocks);
}
