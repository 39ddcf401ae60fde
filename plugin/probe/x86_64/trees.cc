/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The probe of a tree's marker: a call of a hook, with the marker's operands.
 */

#include "probe/isa.h"
#include "probe/x86_64/operands.h"
#include "trees/trees.h"

namespace annot
{
namespace isa
{

assembly
tree_probe (const instruction &i, const std::string &id)
{
  auto operand = [&] (marker_operand which) {
    return ASM_OPERANDS_INPUT (i.hook.marker, which);
  };
  scratch borrowed (i.insn, i.hook.marker);
  const gpr &t = borrowed.borrow_register ();
  borrowed.borrow_flags ();

  assembly text;
  int pushed
      = ANNOT_HOOK_FRAME - offsetof (annot_hook_arguments, indexes.wide[2]);
  text.add ("lea %d(%%rsp),%%rsp", -pushed);
  auto push = [&] (rtx value, int offset) {
    int shift = borrowed.stack_shift () + pushed;
    if (CONST_INT_P (value))
      text.add ("movabs %s,%s", operand_text (value).c_str (), t.q);
    else if (MEM_P (value))
      {
        location (XEXP (value, 0), value, shift).load (text, t);
        text.add ("mov (%s),%s", t.q, t.q);
      }
    else
      location (value, nullptr, shift).load (text, t);
    if (offset)
      text.add ("add $%d,%s", offset, t.q);
    text.add ("push %s", t.q);
    pushed += UNITS_PER_WORD;
  };
  push (operand (MARKER_MARK), 0);
  push (operand (MARKER_TARGET), 0);
  push (operand (MARKER_BASE), INTVAL (operand (MARKER_OFFSET)));
  text.add ("push %s", id.c_str ());
  text.add ("push $%u", i.hook.request.bits);
  text.add ("call *%%gs:%d", ANNOT_AT_HOOK);
  return borrowed.around (text);
}

} // namespace isa
} // namespace annot
