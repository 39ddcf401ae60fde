/* SPDX-License-Identifier: MIT */
/* From the counts of a function's runs and accesses to those of its sites.

   Nothing counts executions of blocks, instructions or ordinary accesses while
   the program runs.  They all follow here from the runs.  */

#include "saving/tally.h"
#include "format/events.h"

#include <string.h>

static uint64_t
count_of (const struct annot_tally *tally, enum annot_counter counter,
          uint32_t id)
{
  return tally->counts->of[counter].at[id];
}

/* Add COUNT to the event KEY of SITE, if the machine measures it.  */
static void
add (const struct annot_tally *tally, uint32_t site, enum annot_key key,
     uint64_t count)
{
  if (tally->measured & ANNOT_KEY_BIT (key))
    tally->sites.at[site].counts[key] += count;
}

bool
annot_function_ran (const struct annot_function *function,
                    const struct annot_counts *counts)
{
  for (uint32_t i = 0; i < function->entry->runs; i++)
    if (counts->of[ANNOT_COUNT_EXECUTIONS].at[function->first_run + i])
      return true;
  return false;
}

static void
start_blocks (struct annot_tally *tally)
{
  const struct annot_function *function = tally->function;
  const struct annot_instruction_entry *end = function->instructions;
  for (uint32_t b = 0; b < function->entry->blocks; b++)
    {
      end += function->blocks[b].instructions;
      tally->blocks.at[b]
          = (struct annot_block_tally){ .last_site = end[-1].site,
                                        .latch = ANNOT_NO_INDEX };
    }
}

/* Count the branch that leads to RUN.  */
static void
tally_branch (struct annot_tally *tally, const struct annot_run_entry *run,
              uint64_t executions, uint64_t mispredicts)
{
  if (tally->function->blocks[run->from].ending == ANNOT_ENDS_IN_REPEAT
      && !tally->machine->counts_like_cachegrind)
    return;

  uint32_t site = tally->blocks.at[run->from].last_site;
  bool is_indirect = run->cause == ANNOT_RUN_INDIRECT;
  uint64_t stall_cycles = mispredicts * tally->machine->latencies.mispredict;
  add (tally, site,
       is_indirect ? ANNOT_KEY_INDIRECT_BRANCHES : ANNOT_KEY_BRANCHES,
       executions);
  add (tally, site,
       is_indirect ? ANNOT_KEY_INDIRECT_MISPREDICTS : ANNOT_KEY_MISPREDICTS,
       mispredicts);
  add (tally, site, ANNOT_KEY_BRANCH_STALL_CYCLES, stall_cycles);
  add (tally, site, ANNOT_KEY_STALL_CYCLES, stall_cycles);
  if (is_indirect || !tally->machine->profiles_branches)
    return;
  bool is_taken = run->cause == ANNOT_RUN_TAKEN;
  bool is_likely
      = tally->function->blocks[run->from].flags & ANNOT_BLOCK_LIKELY_TAKEN;
  if (is_taken)
    tally->sites.at[site].counts[ANNOT_KEY_TAKEN] += executions;
  if (is_taken != is_likely)
    tally->sites.at[site].counts[ANNOT_KEY_MISGUESSED] += executions;
}

static void
tally_run (struct annot_tally *tally, uint32_t index)
{
  const struct annot_function *function = tally->function;
  const struct annot_run_entry *run = &function->runs[index];
  uint64_t executions
      = count_of (tally, ANNOT_COUNT_EXECUTIONS, function->first_run + index);
  if (!executions)
    return;
  uint64_t mispredicts
      = count_of (tally, ANNOT_COUNT_MISPREDICTS, function->first_run + index);

  for (uint32_t b = run->first; b != ANNOT_NO_INDEX;
       b = function->blocks[b].next)
    tally->blocks.at[b].executions += executions;
  if (run->cause == ANNOT_RUN_ENTRY)
    tally->entries += executions;
  if (run->cause == ANNOT_RUN_RETURN || run->cause == ANNOT_RUN_NOT_TAKEN)
    tally->blocks.at[run->from].fall_throughs += executions;

  if (annot_is_predicate_run (run))
    {
      uint32_t site = function->instructions[run->from].site;
      add (tally, site, ANNOT_KEY_PREDICATES, executions);
      add (tally, site, ANNOT_KEY_SQUASHES,
           run->cause == ANNOT_RUN_SQUASHED ? executions : 0);
      add (tally, site, ANNOT_KEY_PREDICATE_MISPREDICTS, mispredicts);
    }
  else if (run->cause >= ANNOT_RUN_TAKEN)
    tally_branch (tally, run, executions, mispredicts);
}

/* What the access or the fetch ID missed.  */
static struct annot_misses
misses_of (const struct annot_tally *tally, uint32_t id)
{
  struct annot_misses misses
      = { .l1 = count_of (tally, ANNOT_COUNT_L1_MISSES, id) };
  if (!misses.l1)
    return misses;
  misses.l2 = count_of (tally, ANNOT_COUNT_L2_MISSES, id);
  misses.ll = count_of (tally, ANNOT_COUNT_LL_MISSES, id);
  misses.tlb = count_of (tally, ANNOT_COUNT_TLB_MISSES, id);
  misses.walks = count_of (tally, ANNOT_COUNT_PAGE_WALKS, id);
  return misses;
}

/* Count the instructions of the block B, which start at FIRST.  */
static void
tally_instructions (struct annot_tally *tally, uint32_t b, uint32_t first)
{
  const struct annot_function *function = tally->function;
  const struct annot_block_entry *block = &function->blocks[b];
  const struct annot_block_tally *ran = &tally->blocks.at[b];
  uint64_t visits = block->ending == ANNOT_ENDS_IN_REPEAT ? ran->fall_throughs
                                                          : ran->executions;
  uint64_t executions
      = tally->machine->counts_like_cachegrind ? ran->executions : visits;
  uint32_t end = block->offset;

  for (uint32_t i = first; i < first + block->instructions; i++)
    {
      const struct annot_instruction_entry *entry = &function->instructions[i];
      if (!entry->bytes)
        continue;
      end += entry->bytes;
      struct annot_site_tally *site = &tally->sites.at[entry->site];
      site->visits = visits > site->visits ? visits : site->visits;

      struct annot_misses misses
          = misses_of (tally, function->first_instruction + i);
      uint64_t stall_cycles = annot_stall_cycles (tally->machine, &misses);
      add (tally, entry->site, ANNOT_KEY_INSTRUCTIONS, executions);
      add (tally, entry->site, ANNOT_KEY_I1_MISSES, misses.l1);
      add (tally, entry->site, ANNOT_KEY_L2_INSTRUCTION_MISSES, misses.l2);
      add (tally, entry->site, ANNOT_KEY_LL_INSTRUCTION_MISSES, misses.ll);
      add (tally, entry->site, ANNOT_KEY_FETCH_STALL_CYCLES, stall_cycles);
      add (tally, entry->site, ANNOT_KEY_STALL_CYCLES, stall_cycles);
    }

  if (block->callee || block->ending == ANNOT_ENDS_IN_INDIRECT_CALL)
    tally->sites.at[ran->last_site].counts[ANNOT_KEY_CALLS] += ran->executions;
  tally->padding_instructions
      += ran->fall_throughs * annot_padding_after (block, end);
}

static void
tally_data_misses (struct annot_tally *tally,
                   const struct annot_access_entry *entry, uint32_t id)
{
  static const struct
  {
    enum annot_counter counter;
    enum annot_key key;
  } plain[] = {
    { ANNOT_COUNT_TLB_MISSES, ANNOT_KEY_TLB_MISSES },
    { ANNOT_COUNT_PAGE_WALKS, ANNOT_KEY_PAGE_WALKS },
    { ANNOT_COUNT_COMPULSORY, ANNOT_KEY_COMPULSORY_MISSES },
    { ANNOT_COUNT_CAPACITY, ANNOT_KEY_CAPACITY_MISSES },
    { ANNOT_COUNT_CONFLICT, ANNOT_KEY_CONFLICT_MISSES },
    { ANNOT_COUNT_REUSED, ANNOT_KEY_REUSED_MISSES },
  };
  struct annot_misses misses = misses_of (tally, id);
  if (!misses.l1)
    return;
  add (tally, entry->site, ANNOT_KEY_D1_MISSES, misses.l1);
  add (tally, entry->site, ANNOT_KEY_L2_MISSES, misses.l2);
  add (tally, entry->site, ANNOT_KEY_LL_MISSES, misses.ll);
  for (size_t i = 0; i < sizeof plain / sizeof *plain; i++)
    add (tally, entry->site, plain[i].key,
         count_of (tally, plain[i].counter, id));

  /* Nothing waits for a prefetch.  */
  if (!(entry->flags & ANNOT_ACCESS_PREFETCH))
    add (tally, entry->site, ANNOT_KEY_STALL_CYCLES,
         annot_stall_cycles (tally->machine, &misses));
}

/* Count the accesses of the block B, which start at FIRST.  */
static void
tally_accesses (struct annot_tally *tally, uint32_t b, uint32_t first)
{
  const struct annot_function *function = tally->function;
  const struct annot_block_entry *block = &function->blocks[b];
  uint64_t executions = tally->blocks.at[b].executions;
  /* The last time round, a string instruction only finds that it is done.  */
  if (block->ending == ANNOT_ENDS_IN_REPEAT)
    executions -= tally->blocks.at[b].fall_throughs;

  for (uint32_t i = first; i < first + block->accesses; i++)
    {
      const struct annot_access_entry *entry = &function->accesses[i];
      struct annot_site_tally *site = &tally->sites.at[entry->site];
      /* Its statement has run, even if nothing else is left of that.  */
      if (entry->flags & ANNOT_ACCESS_TREE)
        {
          site->visits = executions > site->visits ? executions : site->visits;
          continue;
        }

      uint32_t id = function->first_access + i;
      enum annot_key kind
          = entry->flags & ANNOT_ACCESS_PREFETCH ? ANNOT_KEY_PREFETCHES
            : entry->flags & ANNOT_ACCESS_WRITE  ? ANNOT_KEY_WRITES
                                                 : ANNOT_KEY_READS;
      add (tally, entry->site, kind,
           entry->flags & ANNOT_ACCESS_VARIES
               ? count_of (tally, ANNOT_COUNT_EVENTS, id)
               : executions);
      tally_data_misses (tally, entry, id);

      if (site->last_block != b + 1 && block->ending != ANNOT_ENDS_IN_REPEAT)
        site->visits_with_access += executions;
      site->last_block = b + 1;
    }
}

/* Record that the block FROM went back ROUNDS times to the head of a loop.  */
static void
go_round (struct annot_tally *tally, uint32_t from, uint32_t head,
          uint64_t rounds)
{
  struct annot_block_tally *loop = &tally->blocks.at[head];
  loop->heads_loop = true;
  loop->rounds += rounds;
  if (tally->function->blocks[from].ending == ANNOT_ENDS_IN_BRANCH)
    loop->latch = from;
}

/* A loop is recorded at the branch that sends it round, or else at the first
   that it comes to.  */
static void
tally_loops (struct annot_tally *tally)
{
  const struct annot_block_entry *blocks = tally->function->blocks;
  uint32_t count = tally->function->entry->blocks;
  for (uint32_t b = 0; b < count; b++)
    {
      const struct annot_block_tally *ran = &tally->blocks.at[b];
      if (blocks[b].flags & ANNOT_BLOCK_LOOPS_BY_FALLING)
        go_round (tally, b, b + 1, ran->fall_throughs);
      if (blocks[b].flags & ANNOT_BLOCK_LOOPS_BY_JUMPING)
        go_round (tally, b, blocks[b].target,
                  ran->executions - ran->fall_throughs);
    }

  for (uint32_t head = 0; head < count; head++)
    {
      const struct annot_block_tally *loop = &tally->blocks.at[head];
      if (!loop->heads_loop || loop->executions < loop->rounds)
        continue;
      uint32_t b = loop->latch == ANNOT_NO_INDEX ? head : loop->latch;
      while (b + 1 < count && blocks[b].ending != ANNOT_ENDS_IN_BRANCH)
        b++;
      uint64_t *site = tally->sites.at[tally->blocks.at[b].last_site].counts;
      site[ANNOT_KEY_LOOP_ITERATIONS] += loop->executions;
      site[ANNOT_KEY_LOOP_ENTRIES] += loop->executions - loop->rounds;
    }
}

/* A site has run as often as it did the thing that it is there for.  */
static void
find_executions (struct annot_site_tally *site)
{
  static const enum annot_key purposes[]
      = { ANNOT_KEY_CALLS,      ANNOT_KEY_WRITES,
          ANNOT_KEY_BRANCHES,   ANNOT_KEY_INDIRECT_BRANCHES,
          ANNOT_KEY_PREFETCHES, ANNOT_KEY_READS,
          ANNOT_KEY_PREDICATES };
  uint64_t executions = 0;
  for (size_t i = 0; !executions && i < sizeof purposes / sizeof *purposes; i++)
    executions = site->counts[purposes[i]];
  site->counts[ANNOT_KEY_EXECUTIONS] = executions ? executions : site->visits;

  /* Calls, branches and accesses add up when the statement has many copies.  */
  if (site->visits_with_access > site->visits)
    site->visits = site->visits_with_access;
  if (site->counts[ANNOT_KEY_CALLS]
      || (site->counts[ANNOT_KEY_BRANCHES] && !site->counts[ANNOT_KEY_WRITES]))
    site->visits = executions;
}

bool
annot_tally_function (struct annot_tally *tally,
                      const struct annot_function *function)
{
  const struct annot_function_entry *entry = function->entry;
  if (!ANNOT_RESERVE (tally->sites, entry->sites)
      || !ANNOT_RESERVE (tally->blocks, entry->blocks))
    return false;
  memset (tally->sites.at, 0, entry->sites * sizeof *tally->sites.at);
  tally->function = function;
  tally->measured = annot_machine_events (tally->machine);
  tally->entries = tally->padding_instructions = 0;
  start_blocks (tally);
  for (uint32_t i = 0; i < entry->runs; i++)
    tally_run (tally, i);

  uint32_t instruction = 0, access = 0;
  for (uint32_t b = 0; b < entry->blocks; b++)
    {
      const struct annot_block_entry *block = &function->blocks[b];
      struct annot_block_tally *ran = &tally->blocks.at[b];
      if (block->ending == ANNOT_ENDS_PLAINLY
          && block->flags & ANNOT_BLOCK_FALLS)
        ran->fall_throughs = ran->executions;
      if (ran->executions)
        {
          tally_instructions (tally, b, instruction);
          tally_accesses (tally, b, access);
        }
      instruction += block->instructions;
      access += block->accesses;
    }
  tally_loops (tally);
  for (uint32_t i = 0; i < entry->sites; i++)
    find_executions (&tally->sites.at[i]);
  return true;
}

void
annot_tally_add_up (const struct annot_tally *tally, uint64_t *totals)
{
  for (uint32_t i = 0; i < tally->function->entry->sites; i++)
    if (tally->sites.at[i].counts[ANNOT_KEY_EXECUTIONS])
      for (enum annot_key key = ANNOT_KEY_INSTRUCTIONS; key < ANNOT_N_KEYS;
           key++)
        totals[key] += tally->sites.at[i].counts[key];
  totals[ANNOT_KEY_INSTRUCTIONS] += tally->padding_instructions;
}

void
annot_tally_release (struct annot_tally *tally)
{
  ANNOT_RELEASE (tally->sites);
  ANNOT_RELEASE (tally->blocks);
}
