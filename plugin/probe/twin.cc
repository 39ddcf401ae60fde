/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copy a function, so that it can run without probes most of the time.

     the function                     its twin
     .L3:                             .L13:
        count a light tick            .L14:
        js .L14                          count a probed tick
                                         js (to libprof, and then to .L3)
                                         (a probe)
        add (%rdi), %eax                 add (%rdi), %eax
                                         (a probe)
        jne .L3                          jne .L13

   Registers have been allocated, so both copies keep everything in the same
   places, and control can cross from one to the other anywhere.  There is a
   crossing at the entry and at the head of each loop.  Whatever takes the
   address of a label, such as a jump table or an exception table, goes on
   leading to the function itself, so there is one at such a label too.

   This runs before the tables for exceptions and for unwinding are made, so
   GCC makes them for both copies.

   An asm that may define a symbol is not copied.  The twin jumps to the one in
   the function, and there is a crossing after it.  */

#include "probe/twin.h"

#include "probe/emit.h"
#include "probe/isa.h"

#include "df.h"
#include "insn-config.h"
#include "recog.h"

namespace annot
{

namespace
{

struct crossing
{
  rtx_insn *jump;        /* In the function...  */
  rtx_code_label *label; /* ...to this, in the twin.  */
  const rtx_insn *next;  /* What both go on with, or null if unknown.  */
};

struct twin
{
  const_tree function;
  int first_uid, end_uid; /* Of all that was added.  */
  std::map<const_rtx, rtx_insn *> copies;
  std::vector<crossing> crossings; /* The entry's is first.  */
  rtx_insn *ends[ANNOT_PARTS];
};

twin current;

bool
is_shared (const rtx_insn *insn)
{
  const char *text = isa::asm_text (insn);
  return text && strpbrk (text, ":.=");
}

/* Copies one part of the function.  */
class copier
{
public:
  /* The copy goes after END, the part's last instruction or note.  */
  explicit copier (rtx_insn *end) : m_last (emit_barrier_after (end)) {}

  void cross_before (rtx_insn *first);
  void copy (const block &);

  rtx_insn *
  last () const
  {
    return m_last;
  }

private:
  void cross_after (rtx_insn *insn, const rtx_insn *next);
  void copy (rtx_insn *);

  rtx_insn *m_last;
};

void
copier::cross_after (rtx_insn *insn, const rtx_insn *next)
{
  rtx_code_label *label = gen_label_rtx ();
  m_last = emit_label_after (label, m_last);
  current.crossings.push_back (
      { emit_jump_to (label, isa::jump_if_negative (label), insn), label,
        next });
}

/* Make the entry's crossing.  */
void
copier::cross_before (rtx_insn *first)
{
  cross_after (PREV_INSN (first), next_active_insn (PREV_INSN (first)));
}

void
copier::copy (rtx_insn *insn)
{
  if (LABEL_P (insn))
    m_last = emit_label_after (gen_label_rtx (), m_last);
  else if (!is_shared (insn))
    m_last = emit_copy_of_insn_after (insn, m_last);
  else
    {
      rtx_code_label *label = emit_label_before (gen_label_rtx (), insn);
      m_last = emit_jump_to (label, targetm.gen_jump (label), m_last);
    }
  current.copies[insn] = m_last;

  if (!LABEL_P (insn) && is_shared (insn))
    {
      m_last = emit_barrier_after (m_last);
      rtx_insn *next = next_nonnote_nondebug_insn (insn);
      if (next && !BARRIER_P (next))
        cross_after (insn, next_active_insn (insn));
    }
}

void
copier::copy (const block &b)
{
  for (rtx_insn *head : b.heads)
    copy (head);
  if (b.starts_run || b.heads_cycle)
    cross_after (b.heads.back (),
                 b.instructions.empty () ? nullptr : b.instructions[0].insn);
  for (const instruction &i : b.instructions)
    copy (i.insn);
  if (!b.falls_through)
    m_last = emit_barrier_after (m_last);
}

/* Have the copy of the last instruction of B stay within the twin.  */
void
redirect (const block &b)
{
  rtx_insn *jump = b.instructions.back ().insn;
  if (!JUMP_P (jump) || is_shared (jump))
    return;
  rtx_jump_insn *copy = as_a<rtx_jump_insn *> (current.copies.at (jump));
  JUMP_LABEL (copy) = JUMP_LABEL (jump);
  if (b.target != ANNOT_NO_INDEX
      && !(redirect_jump_1 (copy, current.copies.at (JUMP_LABEL (jump)))
           && apply_change_group ()))
    gcc_unreachable ();
}

void
write_crossing (code &function, const crossing &c, bool is_entry)
{
  isa::crossing_text text = isa::cross (function, c.next, is_entry);
  insert_before (text.before_jump, c.jump);
  insert_after (text.after_jump, c.jump);
  insert_before (text.before_label, c.label);
  insert_after (text.after_label, c.label);
}

/* Whether a heap block may be named after the call that ends B.  That is the
   user's own, and may reach an allocator with no other such call between.  */
bool
may_allocate (const block &b)
{
  if (b.ending != ANNOT_ENDS_IN_CALL && b.ending != ANNOT_ENDS_IN_INDIRECT_CALL)
    return false;
  const instruction &call = b.instructions.back ();
  const site *own = call.owner;
  while (own && own->stmt->function->allocates_for_caller)
    own = own->caller;
  rtx symbol = isa::called_symbol (call.insn);
  tree callee = symbol ? SYMBOL_REF_DECL (symbol) : NULL_TREE;
  return own
         && (!callee || !is_probed_here (callee)
             || origin_of (callee)->allocates_for_caller);
}

/* The probes that both copies have before such calls, by block.  */
std::map<unsigned, assembly>
caller_probes (const code &function)
{
  std::map<unsigned, assembly> probes;
  for (unsigned run = 0; run < function.runs.size (); run++)
    {
      unsigned last = function.runs[run].first;
      if (last == ANNOT_NO_INDEX)
        continue;
      while (function.blocks[last].next != ANNOT_NO_INDEX)
        last = function.blocks[last].next;
      const block &b = function.blocks[last];
      if (may_allocate (b) && !probes.count (last))
        probes[last]
            = isa::caller_probe (function, run, b.instructions.back ().insn);
    }
  return probes;
}

} // namespace

void
make_twin (const code &function)
{
  current = {};
  current.first_uid = get_max_uid ();
  for (unsigned part = 0; part < function.parts.size (); part++)
    {
      copier twin (end_of_part (part));
      if (part == 0)
        twin.cross_before (start_of_part (0));
      for (const block &b : function.blocks)
        if (b.part == part)
          twin.copy (b);
      current.ends[part] = twin.last ();
    }
  for (const block &b : function.blocks)
    if (!b.instructions.empty ())
      redirect (b);
  current.end_uid = get_max_uid ();
  current.function = current_function_decl;
}

bool
has_twin ()
{
  return current.function == current_function_decl;
}

bool
is_for_sampling (const rtx_insn *insn)
{
  return has_twin () && INSN_UID (insn) >= current.first_uid
         && INSN_UID (insn) < current.end_uid;
}

void
probe_twin (code &function)
{
  for (const crossing &c : current.crossings)
    write_crossing (function, c, &c == current.crossings.data ());

  std::map<unsigned, assembly> shared = caller_probes (function);
  for (const auto &[index, probe] : shared)
    {
      /* It goes first, since the hook for an allocator reads the caller.  */
      assembly &probes = function.blocks[index].instructions.back ().probes;
      probes.add (std::exchange (probes, probe));
    }

  /* What GCC has added since, such as a landing pad, has no copy.  */
  assembly waiting;
  auto place = [&] (const rtx_insn *insn) {
    if (auto copy = current.copies.find (insn); copy != current.copies.end ())
      insert_before (std::exchange (waiting, {}), copy->second);
  };
  for (block &b : function.blocks)
    {
      waiting.add (std::exchange (b.probes_ahead, {}));
      if (!b.heads.empty ())
        place (b.heads.front ());
      for (instruction &i : b.instructions)
        {
          waiting.add (std::exchange (i.probes, {}));
          place (i.insn);
        }
      waiting.add (std::exchange (b.probes_after, {}));
      if (!b.falls_through && !waiting.empty ())
        insert_before (std::exchange (waiting, {}), current.ends[b.part]);
    }
  for (const auto &[index, probe] : shared)
    function.blocks[index].instructions.back ().probes = probe;
}

/* When GCC tunes for an Atom, it chooses between "lea" and "add" as it prints
   them.  It then expects their neighbours to have blocks and records of their
   data flow.  Either choice suits the twin, so any will do.  */
void
finish_twin ()
{
  basic_block last = ENTRY_BLOCK_PTR_FOR_FN (cfun)->next_bb;
  df_grow_insn_info ();
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    {
      if (BARRIER_P (insn))
        continue;
      last = BLOCK_FOR_INSN (insn) ?: last;
      set_block_for_insn (insn, last);
      if (INSN_P (insn) && !DF_INSN_INFO_GET (insn))
        df_insn_create_insn_record (insn);
    }
}

} // namespace annot
