/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which registers a probe may use, and saving the others.

   Dead is not enough for free.  Under -fipa-ra a caller keeps values in any
   register that this function does not change, and a call-saved register can
   look dead on a path that ends in a throw.  */

#include "probe/x86_64/scratch.h"

#include "base/statements.h"
#include "probe/x86_64/insns.h"

#include "df.h"
#include "insn-config.h"
#include "recog.h"
#include "regs.h"
#include "function-abi.h"
#include "varasm.h"

namespace annot
{
namespace isa
{

namespace
{

/* In the order of preference.  Bit N of a set stands for gprs[N].  */
const gpr gprs[] = {
  { AX_REG, "%rax", "%eax", "%ax", "%al" },
  { CX_REG, "%rcx", "%ecx", "%cx", "%cl" },
  { DX_REG, "%rdx", "%edx", "%dx", "%dl" },
  { SI_REG, "%rsi", "%esi", "%si", "%sil" },
  { DI_REG, "%rdi", "%edi", "%di", "%dil" },
  { R8_REG, "%r8", "%r8d", "%r8w", "%r8b" },
  { R9_REG, "%r9", "%r9d", "%r9w", "%r9b" },
  { R10_REG, "%r10", "%r10d", "%r10w", "%r10b" },
  { R11_REG, "%r11", "%r11d", "%r11w", "%r11b" },
  { BX_REG, "%rbx", "%ebx", "%bx", "%bl" },
  { R12_REG, "%r12", "%r12d", "%r12w", "%r12b" },
  { R13_REG, "%r13", "%r13d", "%r13w", "%r13b" },
  { R14_REG, "%r14", "%r14d", "%r14w", "%r14b" },
  { R15_REG, "%r15", "%r15d", "%r15w", "%r15b" },
  { BP_REG, "%rbp", "%ebp", "%bp", "%bpl" },
};
const unsigned rax_bit = 1;

/* A probe saves at most two registers, and the flags by way of a third.  */
const int save_area_bytes = 4 * UNITS_PER_WORD;

struct liveness
{
  unsigned free = 0;
  bool flags_live = true;
  bool red_zone_live = true;
};

/* Before each instruction of the function, by INSN_UID.  Instructions that
   are added later have the default.  */
std::vector<liveness> before_insn;

liveness
liveness_before (const rtx_insn *insn)
{
  size_t uid = insn ? INSN_UID (insn) : before_insn.size ();
  return uid < before_insn.size () ? before_insn[uid] : liveness ();
}

/* The set of gprs whose numbers pass TEST.  */
template <typename Test>
unsigned
gprs_where (Test test)
{
  unsigned set = 0;
  for (unsigned i = 0; i < ARRAY_SIZE (gprs); i++)
    if (test (gprs[i].regno))
      set |= 1U << i;
  return set;
}

unsigned
gprs_in (const_hard_reg_set registers)
{
  return gprs_where (
      [&] (unsigned regno) { return TEST_HARD_REG_BIT (registers, regno); });
}

unsigned
gprs_set_by (const rtx_insn *insn)
{
  HARD_REG_SET registers;
  find_all_hard_reg_sets (insn, &registers, false);
  return gprs_in (registers);
}

unsigned
untouchable_gprs ()
{
  return gprs_where ([] (unsigned regno) {
    return fixed_regs[regno] || (regno == BP_REG && frame_pointer_needed);
  });
}

/* The registers that callers of FN expect it to change.  */
unsigned
gprs_clobbered_by (function *fn)
{
  if (fn->machine->func_type != TYPE_NORMAL
      || lookup_attribute ("no_caller_saved_registers",
                           TYPE_ATTRIBUTES (TREE_TYPE (fn->decl))))
    return 0;
  unsigned by_convention = gprs_in (crtl->abi->full_reg_clobbers ());
  if (!flag_ipa_ra || !decl_binds_to_current_def_p (fn->decl))
    return by_convention;

  unsigned changed = 0;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      {
        changed |= gprs_set_by (insn);
        rtx callee = CALL_P (insn) ? called_symbol (insn) : nullptr;
        if (CALL_P (insn) && !(callee && SYMBOL_REF_DECL (callee) == fn->decl))
          changed |= gprs_in (insn_callee_abi (insn).full_reg_clobbers ());
      }
  return changed & by_convention;
}

/* Whether the function has an asm with some text.  With ONLY_BASIC, only an asm
   that does not say what it reads or writes counts.  */
bool
has_asm (bool only_basic)
{
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn)
        && !(only_basic && extract_asm_operands (PATTERN (insn))))
      if (const char *text = asm_text (insn); text && *text)
        return true;
  return false;
}

/* The unwind tables go on naming the slots that an epilogue has given up.  */
void
record_red_zone (basic_block bb, bool is_live)
{
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
  if (NONDEBUG_INSN_P (insn))
    {
      before_insn[INSN_UID (insn)].red_zone_live = is_live;
      is_live |= RTX_FRAME_RELATED_P (insn) && !prologue_contains (insn);
    }
}

void
record_block (basic_block bb, unsigned clobbered, unsigned usable)
{
  auto_bitmap live;
  bitmap_copy (live, df_get_live_out (bb));
  df_simulate_initialize_backwards (bb, live);

  /* Registers that are overwritten before anything can throw.  */
  unsigned doomed = 0;
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
  if (NONDEBUG_INSN_P (insn))
    {
      df_simulate_one_insn_backwards (bb, insn, live);
      if (CALL_P (insn) || insn_could_throw_p (insn))
        doomed = 0;
      else if (GET_CODE (PATTERN (insn)) != CLOBBER)
        doomed |= gprs_set_by (insn);
      unsigned dead = gprs_where (
          [&] (unsigned regno) { return !bitmap_bit_p (live, regno); });
      before_insn[INSN_UID (insn)] = { dead & (clobbered | doomed) & usable,
                                       bitmap_bit_p (live, FLAGS_REG) != 0 };
    }
}

} // namespace

void
record_liveness (function *fn)
{
  if (!is_supported ())
    return;
  before_insn.assign (get_max_uid (), liveness ());
  /* A basic asm may leave a value in any register for a later asm.  */
  if (has_asm (true))
    return;
  df_analyze ();
  unsigned clobbered = gprs_clobbered_by (fn);
  /* An asm may keep a value below the stack pointer, unknown to GCC.  */
  bool has_red_zone = ix86_red_zone_used || has_asm (false);
  for (basic_block bb : blocks_of (fn))
    {
      record_block (bb, clobbered, ~untouchable_gprs ());
      record_red_zone (bb, has_red_zone);
    }
}

bool
red_zone_is_live (const rtx_insn *insn)
{
  return liveness_before (insn).red_zone_live;
}

bool
may_call_at (const rtx_insn *insn)
{
  liveness live = liveness_before (insn);
  unsigned needed = gprs_where (
      [] (unsigned regno) { return regno == R10_REG || regno == R11_REG; });
  return !live.flags_live && !live.red_zone_live && !(needed & ~live.free);
}

bool
flags_are_live (const rtx_insn *insn)
{
  return liveness_before (insn).flags_live;
}

scratch::scratch (const rtx_insn *insn, const_rtx operand)
    : m_free (liveness_before (insn).free), m_flags_live (flags_are_live (insn))
{
  if (operand)
    m_reserved = gprs_where (
        [&] (unsigned regno) { return refers_to_regno_p (regno, operand); });
  m_free &= ~m_reserved;
  m_rax_is_free = m_free & rax_bit;
}

/* The offset from the stack pointer of a word to save something in.  */
int
scratch::new_slot ()
{
  /* GCC keeps a word for itself, besides what the frame has.  */
  if (cfun->machine->frame.red_zone_size + UNITS_PER_WORD + save_area_bytes
      > ANNOT_RED_ZONE_BYTES)
    m_stack_shift = ANNOT_RED_ZONE_BYTES;
  int offset = m_slots++ * UNITS_PER_WORD;
  gcc_assert (offset < save_area_bytes);
  return offset - ANNOT_RED_ZONE_BYTES;
}

const gpr &
scratch::borrow_register ()
{
  bool must_save = !m_free;
  unsigned index
      = ctz_hwi (must_save ? ~(m_reserved | untouchable_gprs ()) : m_free);
  const gpr &reg = gprs[index];
  m_free &= ~(1U << index);
  m_reserved |= 1U << index;
  if (must_save)
    {
      int slot = new_slot ();
      m_save.add ("mov %s,%d(%%rsp)", reg.q, slot);
      m_restore.add ("mov %d(%%rsp),%s", slot, reg.q);
    }
  return reg;
}

/* The flags travel through %rax, since popfq is slow.  */
void
scratch::borrow_flags ()
{
  if (!m_flags_live)
    return;
  assembly save_rax, restore_rax;
  if (!m_rax_is_free)
    {
      int slot = new_slot ();
      save_rax.add ("mov %%rax,%d(%%rsp)", slot);
      restore_rax.add ("mov %d(%%rsp),%%rax", slot);
    }
  int slot = new_slot ();

  m_save.add (save_rax);
  m_save.add ("lahf");
  m_save.add ("seto %%al");
  m_save.add ("mov %%eax,%d(%%rsp)", slot);
  m_save.add (restore_rax);

  m_restore.add ("mov %d(%%rsp),%%eax", slot);
  m_restore.add ("add $127,%%al");
  m_restore.add ("sahf");
  m_restore.add (restore_rax);
}

assembly
scratch::saving () const
{
  assembly text;
  if (m_stack_shift)
    text.add ("lea %d(%%rsp),%%rsp", -m_stack_shift);
  text.add (m_save);
  return text;
}

assembly
scratch::restoring () const
{
  assembly text = m_restore;
  if (m_stack_shift)
    text.add ("lea %d(%%rsp),%%rsp", m_stack_shift);
  return text;
}

assembly
scratch::around (const assembly &body) const
{
  assembly text = saving ();
  text.add (body);
  text.add (restoring ());
  return text;
}

} // namespace isa
} // namespace annot
