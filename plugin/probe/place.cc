/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Where each probe goes.

   A run is announced where it starts, or by the branch that leads to it.  The
   control stream is checked for room wherever a run starts, and in every
   loop that has no such place; between checks, events go into the stream's
   slack.  */

#include "probe/code.h"
#include "probe/isa.h"

namespace annot
{

namespace
{

/* The first instruction of B that a probe may precede, or null.  */
instruction *
first_instruction (block &b)
{
  for (instruction &i : b.instructions)
    if (!isa::must_come_first (i.insn))
      return &i;
  return nullptr;
}

class placer
{
public:
  explicit placer (code &function) : m_function (function) {}

  void place ();

private:
  const rtx_insn *first_insn (unsigned block);
  assembly &start_of (unsigned block);
  assembly &way_into (unsigned block);
  void probe_accesses (block &);
  void probe_start (unsigned run);
  void probe_ending (unsigned run);

  code &m_function;
};

/* The instruction whose free registers are those at the start of BLOCK.  */
const rtx_insn *
placer::first_insn (unsigned block)
{
  for (; block != ANNOT_NO_INDEX; block = m_function.blocks[block].next)
    if (instruction *first = first_instruction (m_function.blocks[block]))
      return first->insn;
  return nullptr;
}

/* The place for a probe that runs whenever BLOCK does.  */
assembly &
placer::start_of (unsigned block)
{
  instruction *first = first_instruction (m_function.blocks[block]);
  return first ? first->probes : m_function.blocks[block].probes_after;
}

/* The place for a probe that runs only when control falls into BLOCK.  */
assembly &
placer::way_into (unsigned block)
{
  return m_function.blocks[block].heads.empty ()
             ? start_of (block)
             : m_function.blocks[block].probes_ahead;
}

/* Saving the flags is slow, so a probe moves up to before the instruction
   that set them if it can, though never past another.  */
void
placer::probe_accesses (block &b)
{
  instruction *limit = first_instruction (b);
  for (instruction &i : b.instructions)
    {
      for (const access &a : i.accesses)
        if (a.address && !(a.flags & ANNOT_ACCESS_FOLLOWS))
          {
            instruction *at = &i;
            while (isa::flags_are_live (at->insn) && at > limit
                   && !modified_in_p (a.address, at[-1].insn))
              at--;
            limit = isa::flags_are_live (at->insn) ? &i : at;
            limit->probes.add (isa::access_probe (m_function, a, limit->insn));
          }
      if (i.hook.request.is.hook && b.ending != ANNOT_ENDS_IN_REPEAT)
        {
          i.probes.add (isa::hook_probe (m_function, i, ANNOT_NO_INDEX));
          limit = &i;
        }
    }
}

/* Probe RUN, if it is announced where it starts.  */
void
placer::probe_start (unsigned index)
{
  const run &r = m_function.runs[index];
  if (index == 0)
    way_into (0).add (isa::run_probe (m_function, index, first_insn (0)));
  else if (r.cause == ANNOT_RUN_RETURN)
    way_into (r.first).add (
        isa::run_probe (m_function, index, first_insn (r.first)));
  else if (r.cause == ANNOT_RUN_ARRIVAL)
    start_of (r.first).add (
        isa::run_probe (m_function, index, first_insn (r.first)));
}

/* Probe RUN, if it is announced by the branch that leads to it.  */
void
placer::probe_ending (unsigned index)
{
  const run &r = m_function.runs[index];
  if (r.cause != ANNOT_RUN_NOT_TAKEN && r.cause != ANNOT_RUN_INDIRECT)
    return;

  block &b = m_function.blocks[r.from];
  instruction &last = b.instructions.back ();
  if (r.cause == ANNOT_RUN_INDIRECT)
    last.probes.add (isa::indirect_probe (m_function, index, last.insn));
  else if (b.ending == ANNOT_ENDS_IN_BRANCH)
    last.probes.add (isa::branch_probe (m_function, index, last.insn));
  else
    {
      last.probes.add (isa::hook_probe (m_function, last, index + 1));
      last.probes.add (isa::run_probe (m_function, index, last.insn));
    }
}

/* Probes that share a place run in the order in which they are added.  */
void
placer::place ()
{
  /* Whether one pass through the function could overflow the stream.  */
  bool is_huge = m_function.runs.size () >= ANNOT_CONTROL_SLACK;

  for (unsigned run = 0; run < m_function.runs.size (); run++)
    probe_start (run);
  if (m_function.allocation.bits)
    way_into (0).add (isa::allocator_probe (m_function.allocation));
  for (unsigned index = 0; index < m_function.blocks.size (); index++)
    {
      block &b = m_function.blocks[index];
      if ((b.heads_plain_cycle || is_huge) && !b.starts_run)
        start_of (index).add (
            isa::stream_probe (m_function, first_insn (index)));
      probe_accesses (b);
      if (b.allocation.bits)
        b.instructions.back ().probes.add (isa::allocator_probe (b.allocation));
      for (instruction &i : b.instructions)
        if (i.guard.test)
          {
            i.probes.add (isa::predicate_probe (m_function, i));
            if (is_huge)
              i.probes.add (isa::stream_probe (m_function, i.insn));
          }
    }
  for (unsigned run = 0; run < m_function.runs.size (); run++)
    probe_ending (run);
}

} // namespace

void
place_probes (code &function)
{
  placer (function).place ();
}

} // namespace annot
