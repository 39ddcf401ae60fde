/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Dividing a function's final instructions into blocks and runs.

   Every run costs an event, so runs are made as long as they can be: one
   goes on through labels and jumps, and stops only where the next
   instruction is in doubt.  */

#include "probe/code.h"
#include "probe/isa.h"
#include "probe/twin.h"

#include "except.h"
#include "rtl-iter.h"

namespace annot
{

namespace
{

bool
emits_code (const rtx_insn *insn)
{
  return NONDEBUG_INSN_P (insn) && GET_CODE (PATTERN (insn)) != USE
         && GET_CODE (PATTERN (insn)) != CLOBBER;
}

bool
is_direct_jump (const rtx_insn *insn)
{
  return JUMP_P (insn) && (simplejump_p (insn) || isa::is_branch (insn));
}

/* The name under which a profile knows the function SYMBOL.  Null for the one
   that finds a thread-local variable, which is part of an access.  */
const char *
callee_name (rtx symbol)
{
  if (strcmp (XSTR (symbol, 0), "__tls_get_addr") == 0)
    return nullptr;
  tree decl = SYMBOL_REF_DECL (symbol);
  if (!decl || TREE_CODE (decl) != FUNCTION_DECL)
    return targetm.strip_name_encoding (XSTR (symbol, 0));
  if (cgraph_node *node = cgraph_node::get (decl))
    decl = node->ultimate_alias_target ()->decl;
  return origin_of (decl)->name;
}

annot_ending
ending_of (rtx_insn *insn)
{
  if (isa::is_call (insn))
    return isa::called_symbol (insn) ? ANNOT_ENDS_IN_CALL
                                     : ANNOT_ENDS_IN_INDIRECT_CALL;
  if (isa::is_repeat (insn))
    return ANNOT_ENDS_IN_REPEAT;
  if (isa::is_branch (insn))
    return ANNOT_ENDS_IN_BRANCH;
  if (JUMP_P (insn)
      && (computed_jump_p (insn) || tablejump_p (insn, nullptr, nullptr)))
    return ANNOT_ENDS_IN_INDIRECT_JUMP;
  return ANNOT_ENDS_PLAINLY;
}

/* Where the current function can be resumed other than by a return.  */
std::vector<const_rtx>
landing_labels ()
{
  std::vector<const_rtx> labels;
  for (eh_landing_pad pad : cfun->eh->lp_array)
    if (pad && pad->landing_pad)
      labels.push_back (pad->landing_pad);
  for (rtx_insn_list *list = nonlocal_goto_handler_labels; list;
       list = list->next ())
    labels.push_back (list->insn ());
  return labels;
}

bool
ends_in_call (const block &b)
{
  return b.ending == ANNOT_ENDS_IN_CALL
         || b.ending == ANNOT_ENDS_IN_INDIRECT_CALL;
}

class block_finder
{
public:
  explicit block_finder (code &function) : m_blocks (function.blocks) {}

  void split ();
  void link ();

private:
  void add_head (rtx_insn *);
  void add_instruction (rtx_insn *);
  void record_hidden_targets (const rtx_insn *);
  void close ();
  bool leads_back_to_itself (unsigned) const;

  std::vector<block> &m_blocks;
  block m_open = {};
  unsigned m_part = 0;
  std::map<const_rtx, unsigned> m_block_of_label;
  /* Labels that are reached other than by a direct jump.  */
  std::set<const_rtx> m_hidden_targets;
};

void
block_finder::close ()
{
  if (m_open.heads.empty () && m_open.instructions.empty ())
    return;
  m_open.part = m_part;
  m_open.falls_through = true;
  m_blocks.push_back (std::move (m_open));
  m_open = {};
}

void
block_finder::add_head (rtx_insn *insn)
{
  if (!m_open.instructions.empty ())
    close ();
  m_open.heads.push_back (insn);
  if (!LABEL_P (insn))
    return;
  m_block_of_label[insn] = m_blocks.size ();
  if (LABEL_PRESERVE_P (insn))
    m_hidden_targets.insert (insn);
}

void
block_finder::add_instruction (rtx_insn *insn)
{
  annot_ending ending = ending_of (insn);
  if (ending == ANNOT_ENDS_IN_REPEAT && !m_open.instructions.empty ())
    close ();
  m_open.instructions.emplace_back ();
  m_open.instructions.back ().insn = insn;
  m_open.ending = ending;
  if (ending == ANNOT_ENDS_IN_CALL)
    m_open.callee = callee_name (isa::called_symbol (insn));
  if (JUMP_P (insn) || ending != ANNOT_ENDS_PLAINLY)
    close ();
}

void
block_finder::record_hidden_targets (const rtx_insn *insn)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, PATTERN (insn), ALL)
  if (*iter && GET_CODE (*iter) == LABEL_REF)
    m_hidden_targets.insert (label_ref_label (*iter));
}

void
block_finder::split ()
{
  align_flags unused;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    {
      if (is_for_sampling (insn))
        {
          if (!m_open.instructions.empty ())
            close ();
          continue;
        }

      if (JUMP_TABLE_DATA_P (insn)
          || (emits_code (insn) && !is_direct_jump (insn)))
        record_hidden_targets (insn);

      if (LABEL_P (insn))
        {
          if (!jump_table_for_label (as_a<rtx_code_label *> (insn)))
            add_head (insn);
        }
      else if (BARRIER_P (insn))
        {
          close ();
          if (!m_blocks.empty ())
            m_blocks.back ().falls_through = false;
        }
      else if (NOTE_P (insn)
               && NOTE_KIND (insn) == NOTE_INSN_SWITCH_TEXT_SECTIONS)
        {
          close ();
          m_part++;
        }
      else if (emits_code (insn) && isa::is_padding (insn, &unused))
        add_head (insn);
      else if (emits_code (insn))
        add_instruction (insn);
    }
  close ();
}

/* Whether a run that reached block START would go round for ever.  */
bool
block_finder::leads_back_to_itself (unsigned start) const
{
  unsigned at = m_blocks[start].next;
  for (size_t steps = 0; steps < m_blocks.size (); steps++)
    {
      if (at == ANNOT_NO_INDEX || at == start || m_blocks[at].starts_run)
        break;
      at = m_blocks[at].next;
    }
  return at == start;
}

void
block_finder::link ()
{
  for (const auto &label : m_block_of_label)
    if (m_hidden_targets.count (label.first))
      m_blocks[label.second].starts_run = true;

  for (const_rtx label : landing_labels ())
    if (auto found = m_block_of_label.find (label);
        found != m_block_of_label.end ())
      m_blocks[found->second].is_landing = true;

  for (unsigned i = 0; i < m_blocks.size (); i++)
    {
      block &b = m_blocks[i];
      if (i + 1 == m_blocks.size () || m_blocks[i + 1].part != b.part)
        b.falls_through = false;
      if (b.instructions.empty ())
        continue;

      rtx_insn *last = b.instructions.back ().insn;
      if (is_direct_jump (last))
        b.target = m_block_of_label.at (JUMP_LABEL (last));
      set_loop_flags (b);
      if (simplejump_p (last))
        b.next = b.target;
      else if (b.falls_through && !JUMP_P (last)
               && b.ending == ANNOT_ENDS_PLAINLY)
        b.next = i + 1;
    }

  /* Every loop has a jump backwards.  */
  for (unsigned i = 0; i < m_blocks.size (); i++)
    if (unsigned target = m_blocks[i].target;
        target <= i && leads_back_to_itself (target))
      m_blocks[target].starts_run = true;

  for (block &b : m_blocks)
    if (b.next != ANNOT_NO_INDEX && m_blocks[b.next].starts_run)
      b.next = ANNOT_NO_INDEX;
}

void
find_runs (code &function)
{
  const std::vector<block> &blocks = function.blocks;
  auto add = [&] (annot_run_cause cause, unsigned from, unsigned first) {
    if (first != ANNOT_NO_INDEX && cause != ANNOT_RUN_ARRIVAL
        && blocks[first].starts_run)
      first = ANNOT_NO_INDEX;
    if (first != ANNOT_NO_INDEX || cause != ANNOT_RUN_RETURN)
      function.runs.push_back ({ cause, from, first });
  };

  /* Entering what was split off a function is not calling the function.  */
  add (ANNOT_RUN_ENTRY, ANNOT_NO_INDEX, 0);
  if (cgraph_node::get (current_function_decl)->split_part)
    function.runs[0].cause = ANNOT_RUN_ARRIVAL;

  for (unsigned i = 0; i < blocks.size (); i++)
    {
      const block &b = blocks[i];
      unsigned below = b.falls_through ? i + 1 : ANNOT_NO_INDEX;
      if (b.starts_run)
        add (ANNOT_RUN_ARRIVAL, ANNOT_NO_INDEX, i);

      if (b.ending == ANNOT_ENDS_IN_INDIRECT_JUMP
          || b.ending == ANNOT_ENDS_IN_INDIRECT_CALL)
        add (ANNOT_RUN_INDIRECT, i, ANNOT_NO_INDEX);

      if (b.ending == ANNOT_ENDS_IN_BRANCH)
        {
          add (ANNOT_RUN_NOT_TAKEN, i, below);
          add (ANNOT_RUN_TAKEN, i, b.target);
        }
      else if (b.ending == ANNOT_ENDS_IN_REPEAT)
        {
          /* Repeating does not pass the probe at the block's start.  */
          add (ANNOT_RUN_NOT_TAKEN, i, below);
          function.runs.push_back ({ ANNOT_RUN_TAKEN, i, i });
        }
      else if (b.next == ANNOT_NO_INDEX)
        add (ANNOT_RUN_RETURN, i, below);
    }
}

} // namespace

void
find_blocks (code &function)
{
  block_finder finder (function);
  finder.split ();
  if (function.blocks.empty () || function.blocks[0].instructions.empty ())
    {
      function.blocks.clear ();
      return;
    }
  finder.link ();
  find_cycles (function.blocks);
  find_runs (function);
  function.parts.resize (function.blocks.back ().part + 1);
}

bool
may_resume (const code &function, const run &r)
{
  const std::vector<block> &blocks = function.blocks;
  if (r.cause == ANNOT_RUN_RETURN)
    return ends_in_call (blocks[r.from]);
  return r.cause == ANNOT_RUN_ARRIVAL
         && (blocks[r.first].is_landing
             || (r.first > 0 && blocks[r.first - 1].falls_through
                 && ends_in_call (blocks[r.first - 1])));
}

void
find_predicates (code &function)
{
  unsigned index = 0;
  for (block &b : function.blocks)
    for (instruction &i : b.instructions)
      {
        i.guard = isa::predicate_of (i);
        if (i.guard.test)
          {
            i.guard.run = function.runs.size ();
            for (auto cause : { ANNOT_RUN_NOT_SQUASHED, ANNOT_RUN_SQUASHED })
              function.runs.push_back ({ cause, index, ANNOT_NO_INDEX });
          }
        index++;
      }
}

} // namespace annot
