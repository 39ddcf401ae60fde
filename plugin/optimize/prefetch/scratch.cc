/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Memory that a look-ahead borrows from the stack.  */

#include "optimize/prefetch/scratch.h"

#include <calls.h>
#include "tree-into-ssa.h"

#include "base/statements.h"
#include "optimize/common/profile.h"
#include "optimize/prefetch/figures.h"
#include "optimize/prefetch/relay.h"
#include "base/passes.h"

namespace annot::prefetch
{
namespace
{

/* Each user gets a multiple of this, and beyond that users have to share.  */
const unsigned min_share_bytes = 256;

/* An asm with more operands than this may need every register.  */
const unsigned max_asm_operands = 8;

/* How many dominators are searched for the call before a call.  */
const unsigned max_blocks_between_calls = 8;

/* The DECL_UIDs of the functions in which only lend has put an alloca.  */
std::set<unsigned> borrowers;

bool
may_use_frame_register (const gasm *stmt)
{
  for (unsigned i = 0; i < gimple_asm_nclobbers (stmt); i++)
    if (tree name = TREE_VALUE (gimple_asm_clobber_op (stmt, i));
        decode_reg_name (TREE_STRING_POINTER (name))
        == HARD_FRAME_POINTER_REGNUM)
      return true;
  return gimple_num_ops (stmt) > max_asm_operands;
}

/* Whether the frame of FN may vary in size.  That takes a register, and draws
   warnings that may be errors.  */
bool
frame_may_grow (function *fn)
{
  if (fn->calls_setjmp || flag_split_stack || warn_stack_protect
      || warn_stack_usage != HOST_WIDE_INT_MAX
      || fixed_regs[HARD_FRAME_POINTER_REGNUM])
    return false;
  bool is_taken = false;
  unsigned i;
  tree local;
  FOR_EACH_LOCAL_DECL (fn, i, local)
  is_taken |= VAR_P (local) && DECL_HARD_REGISTER (local);
  for_each_statement (fn, [&] (gimple *stmt) {
    if (auto text = dyn_cast<gasm *> (stmt))
      is_taken |= may_use_frame_register (text);
  });
  return !is_taken;
}

/* Whether there is room for code on every way into and out of LOOP, and it
   leaves the stack pointer alone.  */
bool
can_hold_memory (class loop *loop)
{
  for (basic_block bb : body_of (loop))
    {
      if (bb_has_abnormal_pred (bb) || bb_has_eh_pred (bb))
        return false;
      for (edge e : bb->succs)
        if (e->flags & EDGE_ABNORMAL)
          return false;
    }
  std::vector<gimple *> unmappers = unmappers_in (loop);
  return std::all_of (unmappers.begin (), unmappers.end (), [] (gimple *stmt) {
    return is_gimple_call (stmt) && !gimple_alloca_call_p (stmt)
           && !gimple_call_builtin_p (stmt, BUILT_IN_STACK_SAVE)
           && !gimple_call_builtin_p (stmt, BUILT_IN_STACK_RESTORE);
  });
}

/* Whether CALL finds the memory of USER still empty, since it comes just after
   another call.  A vector that grows allocates, copies and frees in a row.  */
bool
follows_another (gimple *call, gimple *user)
{
  basic_block bb = gimple_bb (call);
  class loop *home = bb->loop_father;
  gimple_stmt_iterator at = gsi_for_stmt (call);
  gsi_prev (&at);
  for (unsigned i = 0; i < max_blocks_between_calls; i++)
    {
      for (; !gsi_end_p (at); gsi_prev (&at))
        if (may_unmap (gsi_stmt (at)))
          return !comes_by (gsi_stmt (at), user) || comes_by (call, user);
      bb = get_immediate_dominator (CDI_DOMINATORS, bb);
      if (bb->loop_father != home)
        break;
      at = gsi_last_bb (bb);
    }
  return false;
}

template <typename... Trees>
gcall *
call_builtin (tree result, built_in_function code, Trees... arguments)
{
  gcall *call = gimple_build_call (builtin_decl_explicit (code),
                                   sizeof...(arguments), arguments...);
  gimple_call_set_lhs (call, result);
  gimple_call_set_nothrow (call, true);
  return call;
}

/* Code that takes so many BYTES and zeroes them.  Their address goes in *START,
   as a further value if that has one.  */
gimple_seq
take (tree bytes, tree *start)
{
  tree pointer = make_ssa_name (ptr_type_node);
  gcall *call = call_builtin (pointer, BUILT_IN_ALLOCA_WITH_ALIGN_AND_MAX,
                              bytes, size_int (TYPE_ALIGN (sizetype)),
                              size_int (scratch_bytes ()));
  gimple_call_set_alloca_for_var (call, true);
  notice_special_calls (call);
  gimple_seq code = gimple_seq_alloc_with_stmt (call);
  gimple_seq_add_stmt (&code, call_builtin (NULL_TREE, BUILT_IN_MEMSET, pointer,
                                            integer_zero_node, bytes));

  gassign *result
      = gimple_build_assign (make_ssa_name (sizetype), NOP_EXPR, pointer);
  if (*start)
    create_new_def_for (*start, result, nullptr);
  else
    *start = gimple_assign_lhs (result);
  gimple_seq_add_stmt (&code, result);
  return code;
}

/* Make NAME, a copy of a dummy, BASE + BYTES instead.  */
void
fill_in (tree name, tree base, unsigned bytes)
{
  gimple_stmt_iterator at = gsi_for_stmt (SSA_NAME_DEF_STMT (name));
  gimple_assign_set_rhs_with_ops (&at, PLUS_EXPR, base, size_int (bytes));
  update_stmt (gsi_stmt (at));
}

/* Divide the memory at START evenly among the users of REQUESTS.  */
void
share_out (tree start, const std::vector<scratch> &requests)
{
  std::map<tree, unsigned> numbers;
  for (const scratch &each : requests)
    numbers.try_emplace (each.user, numbers.size ());
  unsigned pieces = scratch_bytes () / min_share_bytes;
  unsigned shares = std::min<size_t> (numbers.size (), pieces);
  unsigned bytes = pieces / shares * min_share_bytes;
  for (const scratch &each : requests)
    {
      fill_in (each.start, start, numbers[each.user] % shares * bytes);
      fill_in (each.bytes, size_zero_node, bytes);
    }
}

} // namespace

unsigned
scratch_bytes ()
{
  return ROUND_DOWN (prefetch_stack_bytes, min_share_bytes);
}

tree
lend (class loop *scope, tree bytes, const gimple *keeper)
{
  if (!cfun->calls_alloca)
    borrowers.insert (DECL_UID (cfun->decl));
  tree stack = make_ssa_name (ptr_type_node), start = NULL_TREE;
  auto give_back = [stack] {
    return call_builtin (NULL_TREE, BUILT_IN_STACK_RESTORE, stack);
  };
  edge entry = loop_preheader_edge (scope);
  gsi_insert_on_edge (entry, call_builtin (stack, BUILT_IN_STACK_SAVE));
  gsi_insert_seq_on_edge (entry, take (bytes, &start));

  for (gimple *call : unmappers_in (scope, keeper))
    {
      gimple_stmt_iterator at = gsi_for_stmt (call);
      gsi_insert_before (&at, give_back (), GSI_SAME_STMT);
      if (stmt_ends_bb_p (call))
        gsi_insert_seq_on_edge (find_fallthru_edge (gimple_bb (call)->succs),
                                take (bytes, &start));
      else
        gsi_insert_seq_after (&at, take (bytes, &start), GSI_SAME_STMT);
    }
  for (edge exit : auto_vec<edge> (get_loop_exit_edges (scope)))
    gsi_insert_on_edge (exit, give_back ());
  gsi_commit_edge_inserts ();
  return start;
}

class loop *
scope_for (gimple *user, class loop *innermost)
{
  if (!loop_outer (innermost))
    return is_relay () && relay_memory () ? innermost : nullptr;
  if (!frame_may_grow (cfun))
    return nullptr;
  class loop *best = nullptr;
  double most = prefetch_min_map_reads - 1;
  for (class loop *loop = innermost; loop_outer (loop);
       loop = loop_outer (loop))
    {
      std::vector<gimple *> unmappers = unmappers_in (loop, user);
      annot_loop_figures figures = figures_of (loop);
      uint64_t calls = 0;
      for (gimple *call : unmappers)
        if (!follows_another (call, user))
          calls += count_of (site_of (call), ANNOT_KEY_EXECUTIONS);
      double run = annot_executions_between_calls (
          figures_of (user).executions, &figures, !unmappers.empty (), calls);
      if (run > most && can_hold_memory (loop))
        std::tie (best, most) = std::tie (loop, run);
    }
  return best;
}

void
grant (const std::vector<scratch> &requests)
{
  /* A scope inside another shares its memory.  */
  std::map<int, std::vector<scratch>> by_loop;
  for (const scratch &each : requests)
    {
      class loop *outermost = each.scope;
      for (const scratch &other : requests)
        if (flow_loop_nested_p (other.scope, outermost))
          outermost = other.scope;
      by_loop[outermost->num].push_back (each);
    }
  for (const auto &[number, within] : by_loop)
    {
      class loop *scope = get_loop (cfun, number);
      share_out (loop_outer (scope)
                     ? lend (scope, size_int (scratch_bytes ()), nullptr)
                     : relay_memory (),
                 within);
    }
}

void
keep_tail_calls ()
{
  add_gimple_pass ("annot_hide_alloca", before ("tailc"), [] (function *fn) {
    if (borrowers.count (DECL_UID (fn->decl)))
      fn->calls_alloca = false;
  });
  add_gimple_pass ("annot_show_alloca", after ("tailc"), [] (function *fn) {
    if (borrowers.erase (DECL_UID (fn->decl)))
      fn->calls_alloca = true;
  });
}

} // namespace annot::prefetch
