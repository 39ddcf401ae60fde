/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An instruction's operands, as a probe beside it must write them.  Probes
   are in AT&T syntax, whatever -masm says.  */

#include "probe/x86_64/operands.h"

#include "probe/isa.h"

#include "tm_p.h"
#include "insn-config.h"
#include "recog.h"

namespace annot
{
namespace isa
{

/* What PRINT writes to asm_out_file.  Giving the target's printers another
   stream is not enough: they send labels to that one regardless.  */
template <typename Print>
static std::string
captured (Print print)
{
  char *buffer;
  size_t length;
  FILE *output
      = std::exchange (asm_out_file, open_memstream (&buffer, &length));
  asm_dialect chosen = std::exchange (ix86_asm_dialect, ASM_ATT);
  print ();
  ix86_asm_dialect = chosen;
  fclose (std::exchange (asm_out_file, output));
  std::string text (buffer, length);
  free (buffer);
  return text;
}

std::string
operand_text (rtx x, int code)
{
  return captured (
      [&] { targetm.asm_out.print_operand (asm_out_file, x, code); });
}

location::location (rtx address, const_rtx mem, int stack_shift)
    : m_correction (reg_mentioned_p (stack_pointer_rtx, address) ? stack_shift
                                                                 : 0),
      m_is_absolute (CONSTANT_P (address)
                     && !memory_address_addr_space_p (QImode, address,
                                                      ADDR_SPACE_GENERIC)),
      m_is_thread_local (mem && MEM_ADDR_SPACE (mem) == ADDR_SPACE_SEG_FS)
{
  poly_int64 constant;
  strip_offset (address, &constant);
  m_constant
      = (CONST_INT_P (address) ? INTVAL (address) : constant.to_constant ());
  m_text = m_is_absolute ? operand_text (address) : captured ([&] {
    targetm.asm_out.print_operand_address (asm_out_file, VOIDmode, address);
  });

  if (REG_P (address) && GET_MODE (address) == DImode)
    m_register = operand_text (address);

  /* lea takes no notice of a segment.  */
  const std::string segment = "%fs:";
  if (m_text.compare (0, segment.size (), segment) == 0)
    {
      m_text.erase (0, segment.size ());
      m_is_thread_local = true;
    }
}

std::string
location::holder (int offset) const
{
  return offset + m_correction == 0 && !m_is_thread_local
                 && m_register != "%rsp"
             ? m_register
             : "";
}

void
location::load (assembly &text, const gpr &reg, int offset) const
{
  offset += m_correction;
  const HOST_WIDE_INT roomy = 1 << 30; /* In a 32-bit displacement.  */
  if (m_is_absolute)
    text.add ("movabs %s,%s", m_text.c_str (), reg.q);
  else if (offset == 0 && !m_register.empty ())
    text.add ("mov %s,%s", m_register.c_str (), reg.q);
  else if (offset == 0 || !IN_RANGE (m_constant, -roomy, roomy))
    text.add ("lea %s,%s", m_text.c_str (), reg.q);
  else
    {
      text.add ("lea %d%s%s,%s", offset, m_text[0] == '(' ? "" : "+",
                m_text.c_str (), reg.q);
      offset = 0;
    }
  if (offset != 0)
    text.add ("lea %d(%s),%s", offset, reg.q, reg.q);
  if (m_is_thread_local)
    text.add ("add %%fs:0,%s", reg.q);
}

assembly
in_own_syntax (const assembly &text)
{
  if (ix86_asm_dialect == ASM_ATT)
    return text;
  assembly wrapped;
  wrapped.add (".att_syntax");
  wrapped.add (text);
  wrapped.add (".intel_syntax noprefix");
  return wrapped;
}

} // namespace isa
} // namespace annot
