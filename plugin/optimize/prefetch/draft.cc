/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Placing the statements of a draft, and taking them out again.  */

#include "optimize/prefetch/draft.h"

#include "optimize/prefetch/figures.h"

namespace annot::prefetch
{
namespace
{

/* Addresses that are closer than the alignment of malloc mostly share a line.
 */
const unsigned near_bytes = 16;

/* The C family declares this, but Fortran does not.  */
tree
prefetch_function ()
{
  if (!builtin_decl_explicit_p (BUILT_IN_PREFETCH))
    {
      tree decl = add_builtin_function (
          "__builtin_prefetch",
          build_function_type_list (void_type_node, const_ptr_type_node,
                                    NULL_TREE),
          BUILT_IN_PREFETCH, BUILT_IN_NORMAL, nullptr, NULL_TREE);
      DECL_IS_NOVOPS (decl) = true;
      set_builtin_decl (BUILT_IN_PREFETCH, decl, false);
    }
  return builtin_decl_explicit (BUILT_IN_PREFETCH);
}

} // namespace

/* A store goes to a map, where the next iteration's loads must wait for it.  */
unsigned
instructions_for (gimple *stmt)
{
  const unsigned store_instructions = 8;
  if (gimple_store_p (stmt))
    return store_instructions;
  return !is_a<gphi *> (stmt) && !gimple_assign_cast_p (stmt)
         && !gimple_assign_copy_p (stmt) && !behind_barrier (stmt);
}

draft::draft (class loop *loop) : m_loop (loop) {}

draft::~draft ()
{
  std::set<gimple *> needed = needed_by (m_kept);
  /* Once a pointer reads an object, GCC must expect that of pointers.  */
  for (auto [object, name] : m_objects)
    if (name && needed.count (definition (name)))
      mark_addressable (object);

  trees dead;
  for (gimple *stmt : m_statements)
    if (needed.count (stmt))
      dump_guard (stmt);
    else
      {
        gimple_stmt_iterator at = gsi_for_stmt (stmt);
        if (tree name = is_a<gphi *> (stmt)
                            ? gimple_phi_result (stmt)
                            : SINGLE_SSA_TREE_OPERAND (stmt, SSA_OP_DEF))
          dead.push_back (name);
        if (is_a<gphi *> (stmt))
          remove_phi_node (&at, false);
        else
          gsi_remove (&at, true);
      }
  for (tree name : dead)
    release_ssa_name (name);
}

/* The draft's own statements that VALUES are computed by.  */
std::set<gimple *>
draft::needed_by (trees values) const
{
  std::set<gimple *> own (m_statements.begin (), m_statements.end ()), needed;
  walk_definitions (std::move (values), [&] (gimple *def) {
    if (!own.count (def))
      return trees{};
    needed.insert (def);
    trees inputs = values_used_by (def);
    if (auto stores = m_stores.find (def); stores != m_stores.end ())
      for (gimple *store : stores->second)
        {
          needed.insert (store);
          for (tree input : values_used_by (store))
            inputs.push_back (input);
        }
    return inputs;
  });
  return needed;
}

void
draft::keep (tree value)
{
  m_kept.push_back (value);
}

bool
draft::keeps (tree value) const
{
  return value && needed_by (m_kept).count (definition (value)) != 0;
}

unsigned
draft::cost (const trees &values) const
{
  unsigned inside = values.size (), before = 0;
  for (gimple *stmt : needed_by (values))
    (flow_bb_inside_loop_p (m_loop, gimple_bb (stmt)) ? inside : before)
        += instructions_for (stmt);
  double trips = figures_of (m_loop).trips;
  return inside + (trips >= 1 ? unsigned ((before + trips / 2) / trips) : 0);
}

gimple *
draft::entrance (class loop *loop)
{
  gimple *&marker = m_entrances[loop];
  if (marker)
    return marker;
  gimple_stmt_iterator at = gsi_last_bb (
      loop_outer (loop) ? loop_preheader_edge (loop)->src
                        : split_edge (single_succ_edge (loop->header)));
  if (!gsi_end_p (at) && stmt_ends_bb_p (gsi_stmt (at)))
    return nullptr;
  marker = gimple_build_nop ();
  gsi_insert_after (&at, marker, GSI_NEW_STMT);
  m_statements.push_back (marker);
  return marker;
}

/* The latest of LAST and the definitions of OPERANDS; or null.  */
gimple *
draft::last_of (const trees &operands, gimple *last)
{
  for (tree operand : operands)
    {
      gimple *def = definition (operand);
      if (!last || !def || comes_by (def, last))
        continue;
      last = comes_by (last, def) ? def : nullptr;
    }
  return last;
}

bool
draft::is_ready (tree value, gimple *stmt)
{
  return last_of ({ value }, stmt) == stmt;
}

bool
draft::is_ready_before_unmapping (tree value, gimple *stmt)
{
  if (is_ready (value, stmt))
    return true;
  for (gimple_stmt_iterator at = gsi_for_stmt (stmt);
       !gsi_end_p (at) && !may_unmap (gsi_stmt (at)); gsi_next (&at))
    if (gsi_stmt (at) == definition (value))
      return true;
  return false;
}

bool
draft::place (gimple_seq statements, const trees &operands)
{
  return insert (statements, operands);
}

bool
draft::insert (gimple_seq statements, const trees &operands, gimple *earliest)
{
  gimple *last = last_of (operands, earliest ? earliest : entrance (m_loop));
  if (!last || stmt_ends_bb_p (last))
    {
      gimple_seq_discard (statements);
      return false;
    }
  for (gimple_stmt_iterator at = gsi_start (statements); !gsi_end_p (at);
       gsi_next (&at))
    m_statements.push_back (gsi_stmt (at));

  bool is_phi = is_a<gphi *> (last);
  gimple_stmt_iterator at
      = is_phi ? gsi_after_labels (gimple_bb (last)) : gsi_for_stmt (last);
  if (is_phi)
    gsi_insert_seq_before (&at, statements, GSI_SAME_STMT);
  else
    gsi_insert_seq_after (&at, statements, GSI_SAME_STMT);
  return true;
}

tree
draft::after (gimple *stmt, tree value)
{
  if (!stmt || !value)
    return NULL_TREE;
  tree name = make_ssa_name (TREE_TYPE (value));
  gimple_seq copy
      = gimple_seq_alloc_with_stmt (gimple_build_assign (name, value));
  return insert (copy, { value }, stmt) ? name : NULL_TREE;
}

gphi *
draft::new_phi (tree type, basic_block bb)
{
  gphi *phi = create_phi_node (make_ssa_name (type), bb);
  m_statements.push_back (phi);
  return phi;
}

tree
draft::variable (tree first)
{
  if (!first)
    return NULL_TREE;
  gphi *phi = new_phi (TREE_TYPE (first), m_loop->header);
  tree name = gimple_phi_result (phi);
  add_phi_arg (phi, first, loop_preheader_edge (m_loop), UNKNOWN_LOCATION);
  add_phi_arg (phi, name, loop_latch_edge (m_loop), UNKNOWN_LOCATION);
  return name;
}

/* The value of a variable at the end of BB, given that at the end of the KNOWN
   blocks, which include the header.  */
tree
draft::value_leaving (basic_block bb, std::map<basic_block, tree> *known)
{
  auto found = known->find (bb);
  if (found != known->end ())
    return found->second;
  if (single_pred_p (bb))
    return value_leaving (single_pred (bb), known);

  gphi *phi = new_phi (TREE_TYPE (known->at (m_loop->header)), bb);
  (*known)[bb] = gimple_phi_result (phi);
  for (edge e : bb->preds)
    add_phi_arg (phi, value_leaving (e->src, known), e, UNKNOWN_LOCATION);
  return gimple_phi_result (phi);
}

void
draft::assign (tree variable, tree next)
{
  if (!next)
    return;
  if (!is_ready (next, gsi_stmt (gsi_start_phis (m_loop->header))))
    {
      basic_block bb = gimple_bb (definition (next));
      if (!dominated_by_p (CDI_DOMINATORS, m_loop->latch, bb))
        {
          std::map<basic_block, tree> known
              = { { m_loop->header, variable }, { bb, next } };
          next = value_leaving (m_loop->latch, &known);
        }
    }
  SET_USE (PHI_ARG_DEF_PTR_FROM_EDGE (as_a<gphi *> (definition (variable)),
                                      loop_latch_edge (m_loop)),
           next);
}

bool
draft::prefetch (address where, gimple *access)
{
  for (address done : m_prefetched)
    if (done.varying == where.varying
        && absu_hwi (done.constant_bytes - where.constant_bytes) < near_bytes)
      return false;

  tree pointer = convert (ptr_type_node, sum (where));
  if (!pointer)
    return false;
  gcall *call = gimple_build_call (prefetch_function (), 1, pointer);
  gimple_call_set_nothrow (call, true);
  gimple_set_location (call, gimple_location (access));
  if (!insert (gimple_seq_alloc_with_stmt (call), { pointer }))
    return false;
  m_statements.pop_back ();
  keep (pointer);
  m_prefetched.push_back (where);
  return true;
}

} // namespace annot::prefetch
