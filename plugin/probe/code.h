/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A function's final code, as the steps of probing see it.

   A block here is a stretch of final instructions, entered only at its top.  A
   run is a chain of blocks that always follow one another, so that one event
   announces them all.  libprof's abi/tables.h has the details.  */
#ifndef ANNOT_CODE_H
#define ANNOT_CODE_H

#include "base/gcc-api.h"

#include "abi/events.h"
#include "abi/tables.h"
#include "ids/ids.h"
#include "probe/assembly.h"

namespace annot
{

struct access
{
  /* Its address, in terms of the registers before its instruction.  Null if a
     hook in libprof works out the addresses.  */
  rtx address;
  rtx mem; /* Null if the instruction has no operand for it.  */
  unsigned bytes;
  unsigned flags; /* enum annot_access_flag.  */
  const site *owner;
  unsigned index; /* In the function.  */

  /* Accesses that share a probe lie in a span of bytes.  DISPLACEMENT is this
     one's offset in the span.  Only the first access has SPAN_BYTES set.  */
  unsigned displacement;
  unsigned span_bytes;
};

/* A call of the hook that REQUEST names, if any.  */
struct hook_call
{
  annot_hook_request request;
  rtx base;    /* For lanes: their address...  */
  rtx indexes; /* ...a vector register of offsets from it, or null...  */
  rtx mask;    /* ...and the register that says which are active.  */
  rtx tag; /* For a tree's tag: the ASM_OPERANDS that trees/trees.h describes.
            */
  rtx dividend, divisor; /* For a division: registers or memory.  */
};

/* The condition of a conditional move or a masked vector instruction.  When it
   makes the instruction do nothing, the instruction is "squashed".  */
struct predicate
{
  /* A comparison of the flags, a mask register, a vector whose signs are a
     mask, or null.  */
  rtx test;
  bool works_if_true; /* For a comparison.  */
  unsigned lanes;     /* For a mask.  */
  unsigned run = 0;   /* The run that means "not squashed".  */
};

struct instruction
{
  rtx_insn *insn;
  unsigned index; /* In the function.  */
  const site *owner;
  std::vector<access> accesses;
  hook_call hook;
  predicate guard;

  assembly probes; /* To go before it.  */

  /* Labels that the assembler subtracts to give its unprobed size.  */
  std::string start, end;
};

struct block
{
  std::vector<rtx_insn *> heads; /* Labels and requests for padding.  */
  std::vector<instruction> instructions;
  annot_ending ending;
  const char *callee;            /* Of a direct call.  */
  annot_hook_request allocation; /* If that is of an allocator.  */
  unsigned part;
  bool falls_through;
  bool loops_by_falling, loops_by_jumping;
  unsigned target = ANNOT_NO_INDEX; /* Of a direct jump or branch.  */
  unsigned next = ANNOT_NO_INDEX;   /* In a run.  */

  /* Whether it has a probe that starts a run, since the way to it is not
     known.  */
  bool starts_run;
  /* Whether an exception or a jump out of a callee may land on it.  */
  bool is_landing;
  /* Every cycle of blocks in which none starts a run has a block with
     HEADS_CYCLE.  If the cycle has no call, it also has one with
     HEADS_PLAIN_CYCLE.  */
  bool heads_cycle, heads_plain_cycle;

  assembly probes_ahead; /* To go before the heads.  */
  assembly probes_after; /* To go after the last instruction.  */
  std::string offset;    /* Its label in the shadow.  */
};

struct run
{
  annot_run_cause cause;
  unsigned from;
  unsigned first;
};

/* A mark (ids/marks.h) of the source block that holds OWNER.  It is in the
   final block BLOCK, or with IS_BELOW after that block's last instruction.  */
struct mark
{
  const site *owner;
  unsigned block;
  bool is_below;
};

/* The hot or the cold part of the function.  Each member names a label.  */
struct part
{
  std::string probed_start, probed_end;
  std::string start, end; /* In the shadow.  */
  std::string section_start, section_alignment;
  std::string probed_section; /* Some place in the real section.  */
};

struct code
{
  std::vector<block> blocks;
  /* TAKEN follows its NOT_TAKEN, and SQUASHED its NOT_SQUASHED.  */
  std::vector<run> runs;
  std::vector<part> parts;
  std::vector<mark> marks;
  unsigned accesses;
  unsigned frame_bytes;
  annot_hook_request allocation; /* If it is an allocator itself.  */
  bool has_own_allocator;
  std::string ids; /* The label of the words that libprof fills.  */
  assembly stubs;  /* The rare paths of the probes.  */
};

/* link-guard.cc: make this unit's LTO bytecode fail any link that does not
   call this function too.  */
void register_link_guard ();

/* The steps, in their order.  Each works on the current function.  */

/* divisions.cc: GCC joins "a / b" and "a % b" in one statement that has no
   location.  Give it that of the first.  */
void locate_joined_divisions (function *);
/* If I divides integers, give it the hook that records its operands.  */
void find_division (instruction &i);

/* loops.cc: record the back edges of loops, while GCC still has its graph.  */
void record_loops (function *);
/* Set LOOPS_BY_FALLING and LOOPS_BY_JUMPING in B from those edges.  */
void set_loop_flags (block &b);

/* cycles.cc: choose the heads of the cycles among BLOCKS.  */
void find_cycles (std::vector<block> &blocks);

/* blocks.cc: divide the instructions into blocks, and chain those into runs.
   Leaves no blocks if there are no instructions.  */
void find_blocks (code &);

/* blocks.cc: whether RUN may be the first since control left the function by a
   call.  */
bool may_resume (const code &, const run &);

/* accesses.cc: list each instruction's accesses, and group those that one
   probe can serve.  */
void find_accesses (code &);

/* blocks.cc: add the runs of predicated instructions.  */
void find_predicates (code &);

/* allocators.cc: fill in the fields for allocators.  */
void find_allocators (code &);

/* owners.cc: give each instruction and access its site.  */
void find_owners (code &);

/* marks.cc: list the marks.  */
void find_marks (code &);

/* place.cc: write the probes and their stubs.  */
void place_probes (code &);

/* shadow.cc: output a skeleton with the layout of the unprobed code.  */
void output_shadow (code &);
void finish_shadows ();

/* tables.cc: output the tables that describe the function to libprof.  */
void output_tables (const code &);

/* Whether INSTRUCTION is a jump whose length depends on how far it goes.  The
   shadow then defines its labels.  */
bool is_relaxed (const instruction &);

/* probe.cc: whether a call of DECL is sure to reach code that this unit
   probes.  */
bool is_probed_here (tree decl);

/* The place in abi/library.def of the function NAME, or ANNOT_NO_INDEX.  */
unsigned library_function (const char *name);

} // namespace annot

#endif
