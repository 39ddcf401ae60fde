/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The instructions of the probes.  libprof's abi/events.h says what they work
   on.  T and U are borrowed registers.

     an access to A                 a branch on condition CC
       lea A, T                       mov %gs:CONTROL_CURSOR, T
       shr $6, T                      mov id_if_not_taken(%rip), U
       movzbl T, U                    cmovCC id_if_taken(%rip), U
       cmp T, %gs:FILTER(,U,8)        mov U, %gs:(T)
       jne stub                       lea 4(T), T
                                      mov T, %gs:CONTROL_CURSOR

   The probe of a branch has no jump of its own, so it adds no misprediction
   on the real machine.  Whatever is rare goes in a stub, out of line.  */

#include "probe/twin.h"
#include "probe/x86_64/insns.h"
#include "probe/x86_64/operands.h"
#include "trees/trees.h"

#include "explow.h"
#include "tm_p.h"

namespace annot
{
namespace isa
{

namespace
{

std::string
id (const code &function, unsigned word)
{
  return formatted ("%s+%zu(%%rip)", function.ids.c_str (),
                    word * sizeof (uint32_t));
}

std::string
access_id (const code &function, const access &a)
{
  return id (function, function.runs.size () + a.index);
}

/* A probe that leaves all its work to ROUTINE.  Calls and returns are many in
   the code, and slow already, so theirs are like this where they can be.  */
assembly
outlined (const char *routine, const std::string &id)
{
  assembly text;
  text.add ("lea %s,%%r11", id.c_str ());
  text.add ("call __annot_%s", routine);
  return text;
}

/* Whether the group of A is just the word below the stack pointer.  */
bool
is_lone_return_address (const access &a)
{
  return a.span_bytes == 1 && !a.mem
         && rtx_equal_p (a.address, plus_constant (Pmode, stack_pointer_rtx,
                                                   -UNITS_PER_WORD));
}

/* Add to TEXT a jump on CONDITION to a stub that calls ROUTINE, and then goes
   to the label BACK.  */
void
call_if (code &function, assembly &text, const char *condition,
         const std::string &routine, const std::string &back)
{
  std::string stub = new_label ();
  text.add ("j%s %s", condition, stub.c_str ());

  assembly &stubs = function.stubs;
  stubs.define (stub);
  stubs.add ("lea %d(%%rsp),%%rsp", -ANNOT_RED_ZONE_BYTES);
  stubs.add ("call %s", routine.c_str ());
  stubs.add ("jmp %s", back.c_str ());
}

/* Add such a jump, to a stub that returns to just after it.  */
void
call_if (code &function, assembly &text, const char *condition,
         const std::string &routine)
{
  std::string back = new_label ();
  call_if (function, text, condition, routine, back);
  text.define (back);
}

/* The zero flag must be clear if the control stream is full.  */
void
drain_if_full (code &function, assembly &text)
{
  call_if (function, text, "nz", formatted ("*%%gs:%d", ANNOT_AT_DRAIN));
}

/* Add what a function does before its first event: see that the thread has an
   area.  */
void
check_entry (code &function, assembly &text, const gpr &t)
{
  text.add ("mov __annot_ready(%%rip),%s", t.q);
  text.add ("cmpb $0,%%fs:(%s)", t.q);
  call_if (function, text, "e", "__annot_enter");
}

/* Add what appends the id in U to the control stream, whose cursor is in T.  */
void
append_event (assembly &text, const gpr &t, const gpr &u)
{
  text.add ("mov %s,%%gs:(%s)", u.l, t.q);
  text.add ("lea %d(%s),%s", ANNOT_CONTROL_EVENT_BYTES, t.q, t.l);
  text.add ("mov %s,%%gs:%d", t.l, ANNOT_AT_CONTROL_CURSOR);
}

/* Add what appends a frame event with FLAG for the run that is about to be
   announced, given the control cursor in T.  The stack pointer has moved down
   by SHIFT.  Clobbers U.  */
void
append_frame (assembly &text, const gpr &t, const gpr &u, int flag, int shift)
{
  const int bytes = ANNOT_FRAME_EVENT_BYTES;
  text.add ("mov %%gs:%d,%s", ANNOT_AT_FRAME_CURSOR, u.l);
  text.add ("mov %s,%%gs:(,%s,%d)", t.l, u.q, bytes);
  if (flag)
    text.add ("orl $%d,%%gs:(,%s,%d)", flag, u.q, bytes);
  /* The event has the stack pointer as a routine would find it.  */
  text.add ("mov %%esp,%%gs:4(,%s,%d)", u.q, bytes);
  text.add ("addl $%d,%%gs:4(,%s,%d)", shift - UNITS_PER_WORD, u.q, bytes);
  text.add ("inc %s", u.w);
  text.add ("mov %s,%%gs:%d", u.l, ANNOT_AT_FRAME_CURSOR);
}

void
load_cursor (assembly &text, const gpr &t)
{
  text.add ("mov %%gs:%d,%s", ANNOT_AT_CONTROL_CURSOR, t.l);
}

/* Add what announces the run IF_SO if the flags meet CONDITION, and else the
   run OTHERWISE.  */
void
choose_run (const code &function, assembly &text, const gpr &t, const gpr &u,
            const std::string &condition, unsigned if_so, unsigned otherwise)
{
  load_cursor (text, t);
  text.add ("mov %s,%s", id (function, otherwise).c_str (), u.l);
  text.add ("cmov%s %s,%s", condition.c_str (), id (function, if_so).c_str (),
            u.l);
  append_event (text, t, u);
}

/* Add what sets the zero flag if no lane of the mask of I is active.  */
void
test_mask (assembly &text, const instruction &i, const gpr &t)
{
  std::string mask = operand_text (i.guard.test);
  unsigned lanes = i.guard.lanes, bytes = i.hook.request.is.element_bytes;
  if (MASK_REG_P (i.guard.test))
    text.add (lanes > 16 ? "kmovq %s,%s" : "kmovw %s,%s", mask.c_str (),
              lanes > 16 ? t.q : t.l);
  else
    text.add ("%s%s %s,%s", TARGET_AVX ? "v" : "",
              bytes == 8   ? "movmskpd"
              : bytes == 4 ? "movmskps"
                           : "pmovmskb",
              mask.c_str (), t.l);
  if (lanes < BITS_PER_WORD)
    text.add ("shl $%u,%s", BITS_PER_WORD - lanes, t.q);
  text.add ("test %s,%s", t.q, t.q);
}

/* Add what loads the word MEM into REG, for a probe that has moved the stack
   pointer down by SHIFT.  */
void
load_memory (assembly &text, const gpr &reg, rtx mem, int shift)
{
  location (XEXP (mem, 0), mem, shift).load (text, reg);
  text.add ("mov (%s),%s", reg.q, reg.q);
}

/* Add what stores the vector or mask register REG at OFFSET(%rsp).  */
void
store_register (assembly &text, rtx reg, int offset)
{
  unsigned bytes = size_of (reg);
  const char *move = TARGET_AVX ? "vmovdqu" : "movdqu";
  int modifier = 0;
  if (MASK_REG_P (reg))
    move = TARGET_AVX512BW ? "kmovq" : "kmovw";
  else if (MMX_REG_P (reg))
    move = "movq";
  else if (bytes == ANNOT_VECTOR_BYTES || EXT_REX_SSE_REG_P (reg))
    {
      move = "vmovdqu64";
      modifier = 'g';
    }
  text.add ("%s %s,%d(%%rsp)", move, operand_text (reg, modifier).c_str (),
            offset);
}

/* A probe that makes REQUEST with OPERAND, if the byte at CONDITION in the area
   is set.  It clobbers the flags, which no call, entry or return keeps.  */
assembly
hook_if (int condition, unsigned request, int operand)
{
  assembly text;
  std::string after = new_label ();
  text.add ("cmpb $0,%%gs:%d", condition);
  text.add ("je %s", after.c_str ());
  text.add ("lea %d(%%rsp),%%rsp",
            static_cast<int> (offsetof (annot_hook_arguments, indexes))
                - ANNOT_HOOK_FRAME);
  text.add ("push $%d", operand);
  text.add ("push $0");
  text.add ("push $%u", request);
  text.add ("call *%%gs:%d", ANNOT_AT_HOOK);
  text.define (after);
  return text;
}

/* The probe of the tag I: a call of the hook with the operands of the tag.  ID
   is the operand that holds the id of its access.  */
assembly
tree_probe (const instruction &i, const std::string &id)
{
  auto operand = [&] (tag_operand which) {
    return ASM_OPERANDS_INPUT (i.hook.tag, which);
  };
  scratch borrowed (i.insn, i.hook.tag);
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
      load_memory (text, t, value, shift);
    else
      location (value, nullptr, shift).load (text, t);
    if (offset)
      text.add ("add $%d,%s", offset, t.q);
    text.add ("push %s", t.q);
    pushed += UNITS_PER_WORD;
  };
  push (operand (TAG_BITS), 0);
  push (operand (TAG_TARGET), 0);
  push (operand (TAG_BASE), INTVAL (operand (TAG_OFFSET)));
  text.add ("push %s", id.c_str ());
  text.add ("push $%u", i.hook.request.bits);
  text.add ("call *%%gs:%d", ANNOT_AT_HOOK);
  return borrowed.around (text);
}

/* The probe of the division I: a call of the hook with its operands.  It adds
   no access, since the ids of those decide where they meet in the models.  */
assembly
division_probe (const code &function, const instruction &i)
{
  const hook_call &hook = i.hook;
  scratch borrowed (i.insn, PATTERN (i.insn));
  auto whole = [] (rtx reg) { return operand_text (reg, 'q'); };

  assembly text;
  std::string divisor;
  if (MEM_P (hook.divisor))
    {
      const gpr &t = borrowed.borrow_register ();
      borrowed.borrow_flags ();
      location (XEXP (hook.divisor, 0), hook.divisor, borrowed.stack_shift ())
          .load (text, t);
      unsigned bytes = size_of (hook.divisor);
      text.add ("%s (%s),%s",
                bytes == 1   ? "movzbl"
                : bytes == 2 ? "movzwl"
                             : "mov",
                t.q, bytes == UNITS_PER_WORD ? t.q : t.l);
      divisor = t.q;
    }
  else
    divisor = whole (hook.divisor);

  text.add ("lea %d(%%rsp),%%rsp",
            static_cast<int> (offsetof (annot_hook_arguments, indexes.wide[2]))
                - ANNOT_HOOK_FRAME);
  text.add ("push %s", whole (hook.dividend).c_str ());
  text.add ("push %s", divisor.c_str ());
  text.add ("push $%u", function.accesses + i.index);
  text.add ("push %s", id (function, function.runs.size ()).c_str ());
  text.add ("push $%u", hook.request.bits);
  text.add ("call *%%gs:%d", ANNOT_AT_HOOK);
  return borrowed.around (text);
}

} // namespace

assembly
run_probe (code &function, unsigned run, const rtx_insn *next)
{
  bool is_entry = run == 0, needs_check = is_entry && !has_twin ();
  const annot::run &r = function.runs[run];
  bool resumes = run > 0 && may_resume (function, r),
       has_frame = is_entry || resumes;

  /* An allocator that an exception has left gives no block.  */
  assembly start;
  if (resumes && r.cause == ANNOT_RUN_ARRIVAL
      && function.blocks[r.first].is_landing)
    start.add ("movb $0,%%gs:%d", ANNOT_AT_AWAITED);
  if (may_call_at (next))
    {
      start.add (outlined (needs_check ? "announce_entry"
                           : is_entry  ? "announce_ready_entry"
                           : resumes   ? "announce_return"
                                       : "announce",
                           id (function, run)));
      return start;
    }
  if (resumes && !flags_are_live (next))
    start.add (hook_if (ANNOT_AT_AWAITED, ANNOT_HOOK_RETURN, UNITS_PER_WORD));

  scratch borrowed (next);
  const gpr &t = borrowed.borrow_register (), &u = borrowed.borrow_register ();
  borrowed.borrow_flags ();

  assembly text;
  if (needs_check)
    check_entry (function, text, t);
  load_cursor (text, t);
  if (has_frame)
    append_frame (text, t, u, is_entry ? ANNOT_ENTERS : 0,
                  borrowed.stack_shift ());
  text.add ("mov %s,%s", id (function, run).c_str (), u.l);
  append_event (text, t, u);
  text.add ("test $%d,%s", ANNOT_CONTROL_FULL, t.l);
  drain_if_full (function, text);
  start.add (borrowed.around (text));
  return start;
}

assembly
allocator_probe (annot_hook_request request)
{
  return hook_if (ANNOT_AT_TRACKS_HEAP, request.bits, 0);
}

assembly
stream_probe (code &function, const rtx_insn *next)
{
  scratch borrowed (next);
  borrowed.borrow_flags ();

  assembly text;
  text.add ("testb $%d,%%gs:%d", ANNOT_CONTROL_FULL >> 16,
            ANNOT_AT_CONTROL_CURSOR + 2);
  drain_if_full (function, text);
  return borrowed.around (text);
}

assembly
branch_probe (const code &function, unsigned not_taken, const rtx_insn *branch)
{
  scratch borrowed (branch);
  const gpr &t = borrowed.borrow_register (), &u = borrowed.borrow_register ();
  rtx condition = XEXP (SET_SRC (PATTERN (branch)), 0);

  assembly text;
  choose_run (function, text, t, u, operand_text (condition, 'C'),
              not_taken + 1, not_taken);
  return borrowed.around (text);
}

assembly
predicate_probe (const code &function, const instruction &i)
{
  scratch borrowed (i.insn);
  const gpr &t = borrowed.borrow_register (), &u = borrowed.borrow_register ();
  assembly text;
  std::string condition = "nz";
  if (COMPARISON_P (i.guard.test))
    condition = operand_text (i.guard.test, 'C');
  else
    {
      borrowed.borrow_flags ();
      test_mask (text, i, t);
    }
  choose_run (function, text, t, u, condition,
              i.guard.run + !i.guard.works_if_true,
              i.guard.run + i.guard.works_if_true);
  return borrowed.around (text);
}

assembly
indirect_probe (const code &function, unsigned run, const rtx_insn *branch)
{
  rtx target = branch_target (branch);
  scratch borrowed (branch, target);
  const gpr &t = borrowed.borrow_register (), &u = borrowed.borrow_register ();
  borrowed.borrow_flags ();

  assembly text;
  if (MEM_P (target))
    load_memory (text, u, target, borrowed.stack_shift ());
  else
    text.add ("mov %s,%s", operand_text (target).c_str (), u.q);
  load_cursor (text, t);
  text.add ("mov %s,%%gs:%d(,%s,2)", u.q,
            ANNOT_AT_TARGETS - 2 * ANNOT_AT_CONTROL, t.q);
  text.add ("mov %s,%s", id (function, run).c_str (), u.l);
  append_event (text, t, u);
  return borrowed.around (text);
}

assembly
caller_probe (const code &function, unsigned run, const rtx_insn *call)
{
  scratch borrowed (call);
  const gpr &t = borrowed.borrow_register ();

  assembly text;
  text.add ("mov %s,%s", id (function, run).c_str (), t.l);
  text.add ("mov %s,%%gs:%d", t.l, ANNOT_AT_CALLER);
  return borrowed.around (text);
}

assembly
access_probe (code &function, const access &a, const rtx_insn *next)
{
  if (is_lone_return_address (a) && may_call_at (next))
    return outlined ("filter_call", access_id (function, a));

  scratch borrowed (next, a.address);
  const gpr &t = borrowed.borrow_register (), &u = borrowed.borrow_register ();
  borrowed.borrow_flags ();
  location place (a.address, a.mem, borrowed.stack_shift ());
  int first = -static_cast<int> (a.displacement);
  int last = first + a.span_bytes - 1;

  assembly text;
  std::string stub = new_label (), back = new_label ();
  auto load_line = [&] (const gpr &reg, int offset) {
    place.load (text, reg, offset);
    text.add ("shr $%d,%s", ANNOT_FILTER_LINE_SHIFT, reg.q);
  };
  /* Is the line in T the newest of the set that holds the line in SET?  */
  auto look_up = [&] (const gpr &set) {
    text.add ("movzbl %s,%s", set.b, u.l);
    text.add ("cmp %s,%%gs:%d(,%s,8)", t.q, ANNOT_AT_FILTER, u.q);
    text.add ("jne %s", stub.c_str ());
  };

  load_line (t, first);
  if (first == last)
    look_up (t);
  else if (a.span_bytes == a.bytes)
    {
      /* One access seldom crosses a line, so let that fail.  */
      load_line (u, last);
      look_up (u);
    }
  else
    {
      look_up (t);
      load_line (t, last);
      look_up (t);
    }
  text.define (back);

  assembly &stubs = function.stubs;
  stubs.define (stub);
  std::string address = place.holder (first);
  if (address.empty ())
    {
      place.load (stubs, t, first);
      address = t.q;
    }
  int skip = red_zone_is_live (next) ? ANNOT_RED_ZONE_BYTES : 0;
  if (skip)
    stubs.add ("lea %d(%%rsp),%%rsp", -skip);
  if (first != last)
    stubs.add ("push $%d", last - first);
  stubs.add ("push %s", address.c_str ());
  stubs.add ("push %s", access_id (function, a).c_str ());
  stubs.add ("call __annot_%s_%d",
             first != last                     ? "span"
             : a.flags & ANNOT_ACCESS_PREFETCH ? "prefetch"
                                               : "access",
             skip);
  stubs.add ("jmp %s", back.c_str ());
  return borrowed.around (text);
}

crossing_text
cross (code &function, const rtx_insn *next, bool is_entry)
{
  crossing_text text;
  if (is_entry)
    {
      scratch borrowed (next);
      const gpr &t = borrowed.borrow_register ();
      borrowed.borrow_flags ();
      check_entry (function, text.before_jump, t);
      text.before_jump = borrowed.around (text.before_jump);
    }

  /* Control crosses with the flags saved, the same way on both sides.  */
  scratch borrowed (next);
  borrowed.borrow_flags ();
  std::string light = new_label ();
  text.before_jump.add (borrowed.saving ());
  text.before_jump.define (light);
  text.before_jump.add ("decq %%gs:%d", ANNOT_AT_LIGHT_TICKS);
  text.after_jump = borrowed.restoring ();

  text.before_label = borrowed.saving ();
  text.after_label.add ("decq %%gs:%d", ANNOT_AT_PROBED_TICKS);
  call_if (function, text.after_label, "s",
           formatted ("*%%gs:%d", ANNOT_AT_TURN), light);
  text.after_label.add (borrowed.restoring ());
  return text;
}

rtx
jump_if_negative (rtx_code_label *label)
{
  rtx test
      = gen_rtx_LT (VOIDmode, gen_rtx_REG (CCGOCmode, FLAGS_REG), const0_rtx);
  return gen_rtx_SET (
      pc_rtx, gen_rtx_IF_THEN_ELSE (VOIDmode, test,
                                    gen_rtx_LABEL_REF (Pmode, label), pc_rtx));
}

assembly
hook_probe (const code &function, const instruction &i, unsigned run)
{
  const hook_call &hook = i.hook;
  if (hook.tag)
    return tree_probe (i, access_id (function, i.accesses[0]));
  if (hook.divisor)
    return division_probe (function, i);
  const int vectors_at = offsetof (annot_hook_arguments, indexes);
  const int mask_at = offsetof (annot_hook_arguments, mask);
  scratch borrowed (i.insn, hook.base);
  assembly text;

  std::string operand = run == ANNOT_NO_INDEX ? "$0" : id (function, run);
  if (hook.base)
    {
      const gpr &t = borrowed.borrow_register ();
      borrowed.borrow_flags ();
      location (hook.base, i.accesses[0].mem, borrowed.stack_shift ())
          .load (text, t);
      operand = t.q;
    }
  text.add ("lea %d(%%rsp),%%rsp", vectors_at - ANNOT_HOOK_FRAME);
  if (hook.indexes)
    store_register (text, hook.indexes, 0);
  if (hook.mask)
    store_register (text, hook.mask, mask_at - vectors_at);
  text.add ("push %s", operand.c_str ());
  auto hooked = std::find_if (i.accesses.begin (), i.accesses.end (),
                              [] (const access &a) { return !a.address; });
  text.add ("push %s", access_id (function, *hooked).c_str ());
  text.add ("push $%u", hook.request.bits);
  text.add ("call *%%gs:%d", ANNOT_AT_HOOK);
  return borrowed.around (text);
}

} // namespace isa
} // namespace annot
