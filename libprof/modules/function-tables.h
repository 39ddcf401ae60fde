/* SPDX-License-Identifier: MIT */
/* A probed function: its tables, and what libprof has made of them.  */
#ifndef ANNOT_MODULES_FUNCTION_TABLES_H
#define ANNOT_MODULES_FUNCTION_TABLES_H

#include <stdbool.h>
#include <stddef.h>

#include "abi/tables.h"
#include "cpu.h"

struct annot_function
{
  /* These are in the module's memory, or in a copy that outlives it.  */
  const struct annot_function_entry *entry;
  const struct annot_file_entry *files;
  const struct annot_origin_entry *origins;
  const struct annot_site_entry *sites;
  const struct annot_instruction_entry *instructions;
  const struct annot_block_entry *blocks;
  const struct annot_run_entry *runs;
  const struct annot_access_entry *accesses;
  const struct annot_data_entry *data;
  const struct annot_mark_entry *marks;

  /* Where each part's section would start without probes.  */
  uint64_t section_addresses[ANNOT_PARTS];

  /* The id of its first run, access and instruction.  The others follow on.  */
  uint32_t first_run, first_access, first_instruction;
};

/* What OFFSET, which is not zero, refers to.  */
static inline char *
annot_follow (const annot_offset *offset)
{
  return (char *)((uintptr_t)offset + *offset);
}

/* Point F at the tables that start at ENTRY.  */
static inline void
annot_function_point (struct annot_function *f,
                      const struct annot_function_entry *entry)
{
  f->entry = entry;
  f->files = (const struct annot_file_entry *)(entry + 1);
  f->origins = (const struct annot_origin_entry *)(f->files + entry->files);
  f->sites = (const struct annot_site_entry *)(f->origins + entry->origins);
  f->instructions
      = (const struct annot_instruction_entry *)(f->sites + entry->sites);
  f->blocks = (const struct annot_block_entry *)(f->instructions
                                                 + entry->instructions);
  f->runs = (const struct annot_run_entry *)(f->blocks + entry->blocks);
  f->accesses = (const struct annot_access_entry *)(f->runs + entry->runs);
  f->data = (const struct annot_data_entry *)(f->accesses + entry->accesses);
  f->marks = (const struct annot_mark_entry *)(f->data + entry->data);
}

/* The site of the last instruction of BLOCK, which takes a walk to find.  */
static inline uint32_t
annot_last_site (const struct annot_function *f, uint32_t block)
{
  const struct annot_instruction_entry *end = f->instructions;
  for (uint32_t b = 0; b <= block; b++)
    end += f->blocks[b].instructions;
  return end[-1].site;
}

/* The no-ops that control passes in falling out of BLOCK, whose code ends at
   the offset END.  */
static inline uint32_t
annot_padding_after (const struct annot_block_entry *block, uint32_t end)
{
  return block->flags & ANNOT_BLOCK_FALLS
             ? (block[1].offset - end + ANNOT_LONGEST_NOP_BYTES - 1)
                   / ANNOT_LONGEST_NOP_BYTES
             : 0;
}

static inline bool
annot_is_predicate_run (const struct annot_run_entry *run)
{
  return run->cause == ANNOT_RUN_NOT_SQUASHED
         || run->cause == ANNOT_RUN_SQUASHED;
}

static inline const char *
annot_function_name (const struct annot_function *function)
{
  return annot_follow (&function->origins[0].name);
}

#endif
