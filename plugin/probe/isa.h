/* SPDX-License-Identifier: GPL-3.0-or-later */
/* All that probing must know about the instruction set.  x86_64/ has the one
   implementation.  */
#ifndef ANNOT_ISA_H
#define ANNOT_ISA_H

#include "probe/code.h"

namespace annot
{
namespace isa
{

/* Report an error if the options select code that cannot be probed.  */
void check_options ();

/* Record which registers are free at each instruction.  This needs the
   control-flow graph, which is gone when the probes are placed.  */
void record_liveness (function *);

/* Whether INSN only pads the code, and if so to what ALIGNMENT.  */
bool is_padding (rtx_insn *insn, align_flags *alignment);

/* Whether INSN is a string instruction that repeats.  */
bool is_repeat (rtx_insn *insn);

/* Whether INSN calls a function, perhaps by a jump.  */
bool is_call (rtx_insn *insn);

/* The template of INSN, or null if it is not an asm.  */
const char *asm_text (const rtx_insn *insn);

/* Whether INSN is a direct branch on the condition flags.  */
bool is_branch (const rtx_insn *insn);

/* The symbol that the call INSN names, or null if it is indirect.  */
rtx called_symbol (const rtx_insn *insn);

/* Fill in the accesses and the hook of INSTRUCTION.  */
void find_accesses (instruction &);

/* What INSTRUCTION, whose accesses are known, is predicated on.  */
predicate predicate_of (const instruction &);

/* Add to TEXT a jump to LABEL that is as long as the jump INSN would be.  */
void add_jump_like (assembly &text, const rtx_insn *insn,
                    const std::string &label);

/* Whether INSN is a landing pad, such as endbr64, or a patchable area.  No
   probe may come before those.  */
bool must_come_first (rtx_insn *insn);

/* Whether the condition flags hold a value just before INSN.  */
bool flags_are_live (const rtx_insn *insn);

/* Whether the function DECL takes its arguments as a hook expects.  */
bool has_usual_convention (tree decl);

/* Whether, with parameters of these TYPES, the one at POSITION comes in the
   register of the same number.  */
bool is_in_own_register (const std::vector<tree> &types, unsigned position);

/* The current function's field of that name in annot_function_entry.  */
unsigned frame_bytes ();

/* The probes.  Each goes just before the instruction that it is given, and may
   use the registers that are free there.  For a null instruction, none is free.
   A probe that takes a non-const code may add an out-of-line stub to it.  */

/* Append RUN to the control stream, after any frame event that it has, and
   drain the streams if that is full.  */
assembly run_probe (code &, unsigned run, const rtx_insn *next);
/* Only drain the control stream if it is full.  */
assembly stream_probe (code &, const rtx_insn *next);
/* Announce the run NOT_TAKEN or the one after it, as BRANCH will decide.  */
assembly branch_probe (const code &, unsigned not_taken,
                       const rtx_insn *branch);
/* Announce whether a predicated instruction will be squashed.  */
assembly predicate_probe (const code &, const instruction &);
/* Announce RUN and the target of the indirect BRANCH.  */
assembly indirect_probe (const code &, unsigned run, const rtx_insn *branch);
/* Report the group of accesses that starts with A, unless it surely hits.  */
assembly access_probe (code &, const access &a, const rtx_insn *next);
/* Store RUN as the one that leads to CALL.  */
assembly caller_probe (const code &, unsigned run, const rtx_insn *call);
/* Make the REQUEST for an allocator, if the heap is being tracked.  */
assembly allocator_probe (annot_hook_request request);
/* Call an instruction's hook.  RUN is the one that repeats it, if any.  */
assembly hook_probe (const code &, const instruction &, unsigned run);

/* The code around the jump and the label of a crossing; see twin.cc.  */
struct crossing_text
{
  assembly before_jump, after_jump;
  assembly before_label, after_label;
};

crossing_text cross (code &, const rtx_insn *next, bool is_entry);

/* The RTL pattern of a crossing's jump.  */
rtx jump_if_negative (rtx_code_label *label);

/* TEXT, with any directives that it needs if GCC writes another syntax.  */
assembly in_own_syntax (const assembly &text);

/* Output what connects the unit to libprof, which is at RUNTIME_PATH.  This
   must come before any table.  */
void output_start (const char *runtime_path);

} // namespace isa
} // namespace annot

#endif
