/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Registers for a probe to work in.  */
#ifndef ANNOT_SCRATCH_H
#define ANNOT_SCRATCH_H

#include "probe/assembly.h"

namespace annot
{
namespace isa
{

/* A general register's names at four widths.  */
struct gpr
{
  unsigned regno;
  const char *q, *l, *w, *b;
};

/* Whether anything may be kept below the stack pointer just before INSN, which
   may be null.  */
bool red_zone_is_live (const rtx_insn *insn);

/* Whether a probe there may simply call a routine that clobbers %r10, %r11 and
   the flags.  */
bool may_call_at (const rtx_insn *insn);

/* What one probe borrows.  Free registers are used first; others, and the
   flags, are saved at the far end of the red zone, where a signal handler
   does not reach.  Borrow everything before writing the probe's body.  */
class scratch
{
public:
  /* For a probe just before INSN that reads the registers in OPERAND.  Null
     for INSN means that nothing is known to be free.  */
  explicit scratch (const rtx_insn *insn, const_rtx operand = nullptr);

  const gpr &borrow_register ();
  void borrow_flags ();

  /* How far the stack pointer is below its usual place in the body.  */
  int
  stack_shift () const
  {
    return m_stack_shift;
  }

  /* What goes before the body, and what goes after it.  */
  assembly saving () const;
  assembly restoring () const;

  /* BODY between those.  */
  assembly around (const assembly &body) const;

private:
  int new_slot ();

  unsigned m_free, m_reserved = 0; /* Sets of gprs.  */
  bool m_flags_live;
  bool m_rax_is_free;
  int m_slots = 0;
  int m_stack_shift = 0;
  assembly m_save, m_restore;
};

} // namespace isa
} // namespace annot

#endif
