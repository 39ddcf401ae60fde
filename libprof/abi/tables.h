/* SPDX-License-Identifier: MIT */
/* The tables that the plugin emits for each function and libprof reads.
   events.h, which holds the version, is the other half of the contract.

   The tables describe the code as it would be without probes.

   A block is a row of instructions that is entered at the top and left at
   the bottom; a call ends one, since it may not return.  A run is the chain
   of blocks that is sure to execute after some event, such as one outcome of
   a branch.  So a block executes as often as all the runs through it.

        test %eax, %eax   block 0    run 0, on entry: block 0
        je .L1
        add $1, (%rdi)    block 1    run 1, je not taken: blocks 1 and 2
     .L1:
        ret               block 2    run 2, je taken: block 2

   Runs and accesses need numbers that are unique in the process.  Each has a
   word of writable memory, where libprof puts its id and probes read it.  */
#ifndef ANNOT_ABI_TABLES_H
#define ANNOT_ABI_TABLES_H

#include <stdint.h>

/* The section of all tables.  start.S finds its ends in each module.  */
#define ANNOT_TABLE_SECTION "annot_tables"

/* The distance from the field to what it refers to, or zero for nothing.
   Unlike a pointer, it costs no time when the program is loaded.  */
typedef int32_t annot_offset;

/* The index that stands for "none".  */
#define ANNOT_NO_INDEX UINT32_MAX

struct annot_file_entry
{
  annot_offset name;   /* As the compiler was given it.  */
  annot_offset path;   /* Absolute.  */
  uint32_t digest_low; /* See matching/source-digest.h.  */
  uint32_t digest_high;
};

/* An origin is a function of the source.  The first is the one that was
   compiled, and the others were inlined into it.  */
struct annot_origin_entry
{
  annot_offset name;
  annot_offset shape;
  uint32_t file;
  uint32_t line;
  uint32_t fingerprint_low;
  uint32_t fingerprint_high;
  uint32_t is_in_system_header;
  uint32_t allocates_for_caller; /* So no heap block is named after it.  */
};

/* A site is one statement (OP) of one inlined copy of an origin.  */
struct annot_site_entry
{
  uint32_t origin;
  uint32_t op;
  uint32_t source_block; /* Zero for a pseudo-op.  */
  uint32_t file;
  uint32_t line;
  uint32_t column;
  uint32_t caller; /* The inlined call, an earlier site, or none.  */
};

struct annot_instruction_entry
{
  uint32_t site;
  uint32_t bytes;
};

/* What a block's last instruction does.  */
enum annot_ending
{
  ANNOT_ENDS_PLAINLY, /* Falls through, jumps or returns.  */
  ANNOT_ENDS_IN_BRANCH,
  ANNOT_ENDS_IN_REPEAT, /* A string instruction that branches to itself.  */
  ANNOT_ENDS_IN_INDIRECT_JUMP,
  ANNOT_ENDS_IN_CALL,
  ANNOT_ENDS_IN_INDIRECT_CALL
};

enum annot_block_flag
{
  /* Control can go on to the next block, through any padding.  */
  ANNOT_BLOCK_FALLS = 1,
  /* Falling or jumping from it starts another round of a loop.  */
  ANNOT_BLOCK_LOOPS_BY_FALLING = 2,
  ANNOT_BLOCK_LOOPS_BY_JUMPING = 4,
  /* The compiler expects its branch to be taken.  */
  ANNOT_BLOCK_LIKELY_TAKEN = 8,
  /* Its call is made by a jump, and returns to the function's own caller.  */
  ANNOT_BLOCK_TAIL_CALL = 16
};

/* Blocks are sorted by address.  Each owns the next INSTRUCTIONS entries of the
   table of instructions, and the next ACCESSES of the table of accesses.  */
struct annot_block_entry
{
  uint32_t offset; /* In the section of its part.  */
  uint32_t instructions;
  uint32_t accesses;
  uint32_t next;   /* The block that follows it in a run, or none.  */
  uint32_t target; /* The block that it jumps or branches to, or none.  */
  annot_offset callee;
  uint8_t ending;
  uint8_t part;
  uint16_t flags;
};

/* The event that starts a run.  FROM and FIRST are in annot_run_entry.  */
enum annot_run_cause
{
  ANNOT_RUN_ENTRY,   /* The function was called.  */
  ANNOT_RUN_RETURN,  /* The instruction that ends FROM is done.  */
  ANNOT_RUN_ARRIVAL, /* Control reached FIRST by whatever way.  */
  ANNOT_RUN_TAKEN,   /* The branch that ends FROM went one way...  */
  ANNOT_RUN_NOT_TAKEN,
  ANNOT_RUN_INDIRECT, /* ...or to the target that comes with the event.  */
  /* A predicate, which is a conditional move or a masked vector operation, did
     its work or was squashed: its condition was false.  FROM is that
     instruction, and the run has no blocks.  */
  ANNOT_RUN_NOT_SQUASHED,
  ANNOT_RUN_SQUASHED
};

struct annot_run_entry
{
  uint32_t cause;
  uint32_t from;  /* A block, or none.  */
  uint32_t first; /* A block, or none.  */
};

enum annot_access_flag
{
  ANNOT_ACCESS_WRITE = 1,
  ANNOT_ACCESS_PREFETCH = 2,
  /* Its address is a multiple of its size.  */
  ANNOT_ACCESS_ALIGNED = 4,
  /* It is at a fixed distance from the previous access, whose event it
     uses.  */
  ANNOT_ACCESS_FOLLOWS = 8,
  /* A hook makes any number of these, and each is an event.  */
  ANNOT_ACCESS_VARIES = 16,
  /* Not an access: the entry gives an id and a site to a tag of trees.h.  */
  ANNOT_ACCESS_TREE = 32
};

struct annot_access_entry
{
  uint32_t site;
  uint32_t instruction;
  uint16_t bytes;
  uint8_t displacement; /* From the address in its event.  */
  uint8_t flags;
};

/* What the source says about the data of a site: the values of the attributes
   "data_field" and so on, each of which may be missing.  */
struct annot_data_entry
{
  uint32_t site;
  annot_offset field;
  annot_offset type, layout; /* Of the struct that has FIELD.  */
  annot_offset object, address, nest;
  uint32_t step_bytes;
};

/* A mark is where a block of the source starts; passing it is an arrival.
   Marks are sorted by the caller, then the origin, of their NEIGHBOUR
   sites.  */
struct annot_mark_entry
{
  uint32_t neighbour; /* A site in the same copy of the same function.  */
  uint32_t source_block;
  /* The block of machine code that it lies in or below; none if it comes before
     the first block.  */
  uint32_t block;
  uint32_t is_below; /* Only control that falls out of BLOCK passes it.  */
};

/* A part is a function's hot code or its cold code.  */
struct annot_part_entry
{
  annot_offset probed_start; /* Nothing if there is no such part.  */
  uint32_t probed_bytes;
  annot_offset symbol;
  uint32_t start; /* In its section, without probes.  */
  uint32_t end;
  uint32_t section_alignment;
};

#define ANNOT_PARTS 2

/* The header of a function's tables.  The fields from FILES on are the lengths
   of the tables, which follow the header in that order.  */
struct annot_function_entry
{
  uint32_t version;
  uint32_t bytes;   /* With the tables.  */
  annot_offset ids; /* A word for each run, then one for each access.  */
  /* Its index in library.def if it has the name of one of those, or none.  */
  uint32_t replaces;
  uint32_t has_twin; /* A second copy of its code, with which it can sample.  */
  /* It is or calls an allocator that only its probed copy reports.  */
  uint32_t has_own_allocator;
  /* How far its calls have the stack pointer below where it was on entry.  It
     may be further, as after alloca.  */
  uint32_t frame_bytes;
  /* For an OpenMP region, the two parts of its frame; see format/regions.h.  */
  annot_offset region;
  uint32_t region_op;
  struct annot_part_entry parts[ANNOT_PARTS];
  uint32_t files;
  uint32_t origins;
  uint32_t sites;
  uint32_t instructions;
  uint32_t blocks;
  uint32_t runs;
  uint32_t accesses;
  uint32_t data;
  uint32_t marks;
};

/* One for each program or shared library, in x86_64/start.S.  */
struct annot_module_entry
{
  uint32_t version;
  /* Each thread has a byte that is set once it has an area.  In the word that
     this points to, libprof stores that byte's offset from the thread pointer.
     No version may move this field.  */
  annot_offset ready;
  annot_offset tables;
  annot_offset tables_end;
  annot_offset strings;
  annot_offset strings_end;
  annot_offset among_tables; /* Somewhere in the section of the tables.  */
};

#endif
