/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prefetching for all of a short loop, just before it starts.  */

#include "optimize/prefetch/scout.h"

#include "cfgloopmanip.h"

#include "base/statements.h"
#include "optimize/common/profile.h"
#include "optimize/prefetch/slice.h"

namespace annot::prefetch
{
namespace
{

/* To count the trips, and to test the count.  */
const unsigned counting_instructions = 2;

/* Fields that are further apart do not count as one record.  */
const unsigned max_record_bytes = 2 * ANNOT_PREFETCH_LINE_BYTES;

/* Call VISIT with the place of each SSA name in *EXPR.  */
template <typename Visitor>
void
for_each_name (tree *expr, Visitor visit)
{
  if (*expr && TREE_CODE (*expr) == SSA_NAME)
    visit (expr);
  else if (*expr && EXPR_P (*expr))
    for (int i = 0; i < TREE_OPERAND_LENGTH (*expr); i++)
      for_each_name (&TREE_OPERAND (*expr, i), visit);
}

slice
slice_of (const std::vector<plan> &plans)
{
  trees names;
  for (plan each : plans)
    for_each_name (&each.access.ref,
                   [&] (tree *name) { names.push_back (*name); });
  return slice_for (plans[0].access.home (), names);
}

/* How far from ACCESS to prefetch, to get each line of its record that its loop
   mostly uses.  The profile may charge one field with the misses of several. */
std::vector<HOST_WIDE_INT>
lines_around (const target &access)
{
  reference ours (access.ref);
  HOST_WIDE_INT low = 0, high = 0;
  profile_count half = gimple_bb (access.stmt)->count.apply_scale (1, 2);
  for (gimple *stmt : statements_of (access.home ()))
    if (gimple_assign_load_p (stmt) && !(gimple_bb (stmt)->count < half))
      if (reference other (gimple_assign_rhs1 (stmt));
          other.base == ours.base
          && operand_equal_p (other.offset, ours.offset))
        if (HOST_WIDE_INT gap = other.constant_bytes - ours.constant_bytes;
            absu_hwi (gap) < max_record_bytes)
          std::tie (low, high) = std::minmax ({ low, high, gap });
  std::vector<HOST_WIDE_INT> gaps = { high };
  for (; low < high; low += ANNOT_PREFETCH_LINE_BYTES)
    gaps.push_back (low);
  return gaps;
}

/* Whether the next trip of PART would have to wait for a miss, as along a
   list.  */
bool
is_held_up (const slice &part)
{
  class loop *loop = part.blocks[0]->loop_father;
  trees carried;
  for (gimple *stmt : part.statements)
    if (is_a<gphi *> (stmt) && gimple_bb (stmt) == loop->header)
      carried.push_back (gimple_phi_result (stmt));
  bool waits = false;
  walk_definitions (carried, [&] (gimple *def) {
    if (!part.statements.count (def))
      return trees{};
    waits |= gimple_assign_load_p (def) && misses_often (def);
    return values_used_by (def);
  });
  return waits;
}

/* The figures of one scout for all of PLANS, which has the code PART.  */
annot_proposal
proposal_for (const std::vector<plan> &plans, const slice &part)
{
  const target &worst = plans[0].access;
  annot_proposal all = blank_plan (worst, worst.home ()).figures;
  all.is_scout = true;
  all.added = counting_instructions + plans.size ();
  for (auto other = plans.begin () + 1; other != plans.end (); ++other)
    annot_add_misses (&all.access, &other->access.figures);
  for (gimple *stmt : part.statements)
    {
      all.added += instructions_for (stmt);
      all.added_mispredicts += count_of (site_of (stmt), ANNOT_KEY_MISPREDICTS);
    }
  return all;
}

/* Builds a scout in front of its loop.  */
class scout_builder
{
public:
  scout_builder (class loop *loop, const slice &part)
      : m_loop (loop), m_part (part)
  {
  }

  /* Copy the slice, but for its guesses, to make at most so many TRIPS.  */
  class loop *build (unsigned trips);

  void add_guesses (draft *code);

  /* EXPR with the scout's names, or null if a guess has failed.  */
  tree translate (tree expr) const;

private:
  void copy_statements (basic_block bb);
  void copy_edges (basic_block bb);
  void copy_arguments (edge original, edge copy) const;
  basic_block add_latch (unsigned trips, edge entry);

  class loop *m_loop;
  const slice &m_part;
  basic_block m_end = nullptr;
  std::map<basic_block, basic_block> m_blocks;
  std::map<tree, tree> m_names;
};

tree
scout_builder::translate (tree expr) const
{
  bool has_failed = false;
  expr = unshare_expr (expr);
  for_each_name (&expr, [&] (tree *name) {
    if (auto found = m_names.find (*name); found != m_names.end ())
      *name = found->second;
    has_failed |= !*name;
  });
  return has_failed ? NULL_TREE : expr;
}

void
scout_builder::copy_statements (basic_block bb)
{
  auto rename = [&] (tree name) {
    return m_names[name] = make_ssa_name (TREE_TYPE (name));
  };
  for (gphi_iterator at = gsi_start_phis (bb); !gsi_end_p (at); gsi_next (&at))
    if (m_part.statements.count (at.phi ()))
      create_phi_node (rename (gimple_phi_result (at.phi ())), m_blocks[bb]);

  gimple_stmt_iterator end = gsi_last_bb (m_blocks[bb]);
  for_each_statement (bb, [&] (gimple *stmt) {
    if (!m_part.statements.count (stmt) || m_part.guesses.count (stmt))
      return;
    gimple *copy = gimple_copy (stmt);
    gsi_insert_after (&end, copy, GSI_NEW_STMT);
    ssa_op_iter operands;
    use_operand_p use;
    def_operand_p def;
    FOR_EACH_SSA_USE_OPERAND (use, copy, operands, SSA_OP_USE)
    SET_USE (use, translate (USE_FROM_PTR (use)));
    FOR_EACH_SSA_DEF_OPERAND (def, copy, operands, SSA_OP_DEF)
    {
      SET_DEF (def, rename (DEF_FROM_PTR (def)));
      SSA_NAME_DEF_STMT (DEF_FROM_PTR (def)) = copy;
    }
  });
}

/* Give the PHIs at the end of COPY what those at the end of ORIGINAL get.  */
void
scout_builder::copy_arguments (edge original, edge copy) const
{
  for (gphi_iterator at = gsi_start_phis (original->dest); !gsi_end_p (at);
       gsi_next (&at))
    if (auto ours = m_names.find (gimple_phi_result (at.phi ()));
        ours != m_names.end ())
      add_phi_arg (definition_as<gphi> (ours->second),
                   translate (PHI_ARG_DEF_FROM_EDGE (at.phi (), original)),
                   copy, UNKNOWN_LOCATION);
}

void
scout_builder::copy_edges (basic_block bb)
{
  bool branches = branch_of (m_blocks[bb]);
  for (edge way : bb->succs)
    {
      basic_block next = m_part.next.at (way);
      edge copy = make_edge (m_blocks[bb], next ? m_blocks[next] : m_end,
                             branches ? way->flags : EDGE_FALLTHRU);
      copy->probability
          = branches ? way->probability : profile_probability::always ();
      if (next == way->dest)
        copy_arguments (way, copy);
      if (!branches)
        break;
    }
}

/* Have the copy of the latch count the TRIPS from ENTRY, and go round by a new
   block.  */
basic_block
scout_builder::add_latch (unsigned trips, edge entry)
{
  basic_block test = m_blocks[m_loop->latch], latch = create_empty_bb (test);
  latch->count = test->count;
  make_edge (test, m_end, EDGE_FALSE_VALUE)->probability
      = profile_probability::very_unlikely ();
  make_edge (test, latch, EDGE_TRUE_VALUE)->probability
      = profile_probability::very_likely ();
  edge back = make_single_succ_edge (latch, entry->dest, EDGE_FALLTHRU);
  copy_arguments (loop_latch_edge (m_loop), back);

  tree left = make_ssa_name (sizetype), fewer = make_ssa_name (sizetype);
  gphi *phi = create_phi_node (left, entry->dest);
  add_phi_arg (phi, size_int (trips), entry, UNKNOWN_LOCATION);
  add_phi_arg (phi, fewer, back, UNKNOWN_LOCATION);
  gimple_stmt_iterator end = gsi_last_bb (test);
  gsi_insert_after (
      &end, gimple_build_assign (fewer, MINUS_EXPR, left, size_one_node),
      GSI_NEW_STMT);
  gsi_insert_after (
      &end,
      gimple_build_cond (NE_EXPR, fewer, size_zero_node, NULL_TREE, NULL_TREE),
      GSI_NEW_STMT);
  return latch;
}

class loop *
scout_builder::build (unsigned trips)
{
  basic_block start = split_edge (loop_preheader_edge (m_loop)), last = start;
  m_end = split_edge (loop_preheader_edge (m_loop));
  std::vector<basic_block> added;
  for (basic_block bb : m_part.blocks)
    {
      added.push_back (m_blocks[bb] = last = create_empty_bb (last));
      last->count = bb->count;
      copy_statements (bb);
    }
  edge entry = single_succ_edge (start);
  redirect_edge_and_branch (entry, added[0]);
  copy_arguments (loop_preheader_edge (m_loop), entry);
  for (basic_block bb : m_part.blocks)
    if (bb != m_loop->latch)
      copy_edges (bb);

  class loop *scout = alloc_loop ();
  scout->header = added[0];
  added.push_back (scout->latch = add_latch (trips, entry));
  for (basic_block bb : added)
    {
      add_bb_to_loop (bb, start->loop_father);
      set_immediate_dominator (CDI_DOMINATORS, bb,
                               bb == scout->header
                                   ? start
                                   : recompute_dominator (CDI_DOMINATORS, bb));
    }
  set_immediate_dominator (CDI_DOMINATORS, m_end,
                           recompute_dominator (CDI_DOMINATORS, m_end));
  add_loop (scout, start->loop_father);
  return scout;
}

void
scout_builder::add_guesses (draft *code)
{
  for (basic_block bb : m_part.blocks)
    for_each_statement (bb, [&] (gimple *stmt) {
      if (!m_part.guesses.count (stmt))
        return;
      operation work = operation_of (stmt);
      for (tree &operand : work.operands)
        operand = translate (operand);
      m_names[gimple_assign_lhs (stmt)] = code->compute (work);
    });
}

} // namespace

/* An access that the slice itself needs gets no prefetch.  The scout will load
   it, as early as it can.  */
void
plan_scout (std::vector<plan> *refused)
{
  class loop *loop = refused->front ().access.home ();
  annot_loop_figures figures = figures_of (loop);
  if (!annot_may_have_scout (&figures)
      || loop_preheader_edge (loop)->flags & EDGE_IRREDUCIBLE_LOOP)
    return;

  std::vector<plan> served;
  slice part;
  for (const plan &each : *refused)
    {
      served.push_back (each);
      slice larger = slice_of (served);
      if (larger.blocks.empty () || larger.statements.count (each.access.stmt)
          || is_held_up (larger))
        served.pop_back ();
      else
        part = larger;
    }
  if (served.empty ())
    return;

  annot_proposal all = proposal_for (served, part);
  dump_forecast (loop, served[0].access, all);
  if (!annot_prefetch_pays (hardware (), &all))
    return;
  for (plan &each : *refused)
    for (const plan &chosen : served)
      if (each.access.ref == chosen.access.ref)
        {
          each = blank_plan (each.access, loop);
          each.figures = all;
        }
}

void
send_scout (const std::vector<plan> &plans)
{
  slice part = slice_of (plans);
  if (part.blocks.empty ())
    return;
  scout_builder builder (plans[0].loop, part);
  class loop *scout = builder.build (annot_distance_limit (hardware (), 1));

  draft code (scout);
  builder.add_guesses (&code);
  look_ahead here (scout, &code, false);
  for (const plan &each : plans)
    {
      tree ref = builder.translate (each.access.ref);
      if (!ref || part.statements.count (each.access.stmt))
        continue;
      value unused;
      address own = here.find (ref, { 0 }, &unused);
      std::vector<address> lines;
      for (HOST_WIDE_INT gap : lines_around (each.access))
        lines.push_back ({ own.varying, own.constant_bytes + gap });
      if (prefetch_all (lines, each.access, &code))
        remark_done (ANNOT_PASS_PREFETCH, each.access.charged,
                     "prefetched by a scout, before its loop starts (%s)",
                     describe (each.access).c_str ());
    }
}

} // namespace annot::prefetch
