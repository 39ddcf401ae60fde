/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An instruction's operands, as a probe beside it must write them.  */
#ifndef ANNOT_OPERANDS_H
#define ANNOT_OPERANDS_H

#include "probe/x86_64/scratch.h"

namespace annot
{
namespace isa
{

/* Where an instruction reads or writes, seen from a probe.  */
class location
{
public:
  /* MEM, which may be null, supplies the segment of ADDRESS.  The probe has
     moved the stack pointer down by STACK_SHIFT.  */
  location (rtx address, const_rtx mem, int stack_shift);

  /* Add to TEXT what puts the address, plus OFFSET, in REG.  Clobbers the
     flags if the address is thread-local.  */
  void load (assembly &text, const gpr &reg, int offset = 0) const;

  /* A register other than the stack pointer that holds the same already, or
     else the empty string.  */
  std::string holder (int offset) const;

private:
  std::string m_text;
  std::string m_register; /* If that is all of the address.  */
  HOST_WIDE_INT m_constant;
  int m_correction;
  bool m_is_absolute, m_is_thread_local;
};

/* X as GCC prints it under the operand modifier CODE.  */
std::string operand_text (rtx x, int code = 0);

} // namespace isa
} // namespace annot

#endif
