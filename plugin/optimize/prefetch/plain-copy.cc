/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Going back to the plain loop when its data fits in the cache.  */

#include "optimize/prefetch/plain-copy.h"

#include "cfgloopmanip.h"
#include "tree-into-ssa.h"
#include "tree-scalar-evolution.h"
#include "tree-ssa-loop-niter.h"

#include "optimize/common/profile.h"
#include "optimize/guard/access.h"
#include "optimize/prefetch/ahead.h"

namespace annot::prefetch
{
namespace
{

/* In a table four times the size that counts as near, the chance that so many
   random steps are all near is a few in a million.  */
const unsigned watched_steps = 16;

/* An iteration that skips the access makes no step.  The watch gives up after
   this many iterations.  */
const unsigned most_watched_iterations = 16 * watched_steps;

/* So many must go each way.  Addresses that only rise may be near each other,
   and yet all be new to the cache.  */
const unsigned min_steps_each_way = watched_steps / 4;

/* The watch must be over in a small part of the loop.  */
static_assert (ANNOT_LONG_TRIPS >= 4 * watched_steps);

/* A loop that is entered often skips the watch this many times, once that has
   sent it to the plain copy.  */
const unsigned unwatched_entries = 15;
const double many_entries = 16 * (unwatched_entries + 1);

/* Whether near addresses mean that the access of WATCHED hits.  They do not if
   it moves on steadily.  */
bool
can_be_watched (const plan &watched)
{
  const target &access = watched.access;
  reference parts (access.ref);
  bool is_strided = step_of (watched.loop, parts.base)
                    && step_of (watched.loop, parts.offset);
  return watched.trip == 0 && !annot_has_long_stride (&access.figures)
         && (watched.loop != access.home () || !is_strided)
         && !obstacle_in_address (access.ref);
}

/* The loop of INTENDED, or the first around it that runs for long enough.  */
class loop *
loop_to_copy (const plan &intended)
{
  for (class loop *loop = intended.loop; loop_outer (loop);
       loop = loop_outer (loop))
    {
      double trips = figures_of (loop).trips;
      bool is_short = trips == 0
                          ? loop == intended.loop && intended.past_the_end
                          : trips < ANNOT_LONG_TRIPS;
      if (!is_short)
        return loop;
    }
  return nullptr;
}

/* Leaving LOOP ends all its PLANS.  So the access to watch is the one whose
   data was spread most widely in training, and near is what is near for all.
   But one that other data could skip is the last choice.  */
plain_copy
watch_for (const std::vector<plan> &plans, class loop *loop)
{
  plain_copy plain = { loop, nullptr, {}, UINT64_MAX, {} };
  std::pair<bool, double> best = { false, -1 };
  for (const plan &each : plans)
    {
      plain.near_bytes = std::min (
          plain.near_bytes, annot_cached_bytes (hardware (), &each.figures));
      std::pair<bool, double> merit
          = { runs_each_iteration (each.access.home (),
                                   gimple_bb (each.access.stmt)),
              annot_spread_bytes (hardware (), &each.access.figures) };
      if (merit > best && can_be_watched (each))
        std::tie (plain.watched, best) = std::tie (each.access, merit);
    }
  return plain;
}

bool
can_be_copied (class loop *loop)
{
  for (basic_block bb : body_of (loop))
    if (bb_has_abnormal_pred (bb) || (bb->flags & BB_IRREDUCIBLE_LOOP))
      return false;
  return figures_of (loop).statements <= prefetch_max_copied_statements
         && !loop->simduid && can_duplicate_loop_p (loop);
}

/* Each loop keeps the whole of the counts, since either may do all the work. */
bool
make_copy (plain_copy *plain)
{
  profile_probability always = profile_probability::always ();
  profile_probability likely = profile_probability::likely ();
  initialize_original_copy_tables ();
  plain->copy = loop_version (plain->original, boolean_true_node, nullptr,
                              likely, likely.invert (), always, always, true);
  free_original_copy_tables ();
  if (!plain->copy)
    return false;
  set_untrained (plain->copy);
  for (gphi_iterator ours = gsi_start_phis (plain->original->header),
                     theirs = gsi_start_phis (plain->copy->header);
       !gsi_end_p (ours); gsi_next (&ours), gsi_next (&theirs))
    if (!virtual_operand_p (gimple_phi_result (ours.phi ())))
      plain->variables.emplace_back (gimple_phi_result (ours.phi ()),
                                     gimple_phi_result (theirs.phi ()));
  return true;
}

/* If the access of PLAIN is in an inner loop, its address in the first trip; or
   null.  The last trip alone would mislead the watch: sorted rows of a sparse
   matrix all end near the last column.  */
tree
first_trip_address (const plain_copy &plain)
{
  class loop *inner = plain.watched.home ();
  if (inner == plain.original)
    return NULL_TREE;
  for (edge exit : get_loop_exit_edges (inner))
    if (!dominated_by_p (CDI_DOMINATORS, exit->src,
                         gimple_bb (plain.watched.stmt)))
      return NULL_TREE;

  draft code (loop_outer (inner));
  value found;
  look_ahead (loop_outer (inner), &code, false)
      .find (plain.watched.ref, { 0, inner }, &found);
  if (found.trusted != trust::certain)
    return NULL_TREE;
  tree address = code.after (code.entrance (inner), found.expr);
  if (address)
    code.keep (address);
  return address;
}

/* The state of a watch is in variables that are not yet in SSA form.  */
tree
new_variable (const char *name, unsigned first, class loop *loop)
{
  tree variable = create_tmp_reg (sizetype, name);
  gsi_insert_on_edge_immediate (
      loop_preheader_edge (loop),
      gimple_build_assign (variable, size_int (first)));
  return variable;
}

/* Put CODE before AT, and then give VALUES to their variables.  */
void
assign_before (gimple_stmt_iterator at, sequence &code,
               std::initializer_list<std::pair<tree, tree>> values)
{
  code.insert_before (&at);
  for (auto [variable, value] : values)
    gsi_insert_before (&at, gimple_build_assign (variable, value),
                       GSI_SAME_STMT);
}

/* End BB, which has one successor, with a branch to TARGET unless VALUE is 0.
 */
edge
add_rare_branch (basic_block bb, tree value, basic_block target)
{
  gimple_stmt_iterator at = gsi_last_bb (bb);
  gsi_insert_after (&at,
                    gimple_build_cond (NE_EXPR, value,
                                       build_zero_cst (TREE_TYPE (value)),
                                       NULL_TREE, NULL_TREE),
                    GSI_NEW_STMT);
  edge usual = single_succ_edge (bb);
  edge rare = make_edge (bb, target, EDGE_TRUE_VALUE);
  usual->flags = (usual->flags & ~EDGE_FALLTHRU) | EDGE_FALSE_VALUE;
  rare->probability = profile_probability::very_unlikely ();
  usual->probability = rare->probability.invert ();
  return rare;
}

/* Keep the address of the watched access in LAST and that of its first trip in
   FIRST, and end each iteration with

     if (left != 0)
       {
         if (--patience == 0 || !near (last, previous) || !near (last, first))
           left = 0;
         else
           left -= last != previous;
         falls += last < previous;
         previous = last;
         if (left == 1 && falls is neither few nor many)
           goto TARGET;
       }

   where "near" holds while its second address is still 0.  Return the edge of
   that jump.  */
edge
add_watch (const plain_copy &plain, basic_block target)
{
  class loop *loop = plain.original;
  gimple *access = plain.watched.stmt;
  tree left = new_variable ("left", watched_steps + 2, loop);
  tree last = new_variable ("last", 0, loop);
  tree first = new_variable ("first", 0, loop);
  tree previous = new_variable ("previous", 0, loop);
  tree falls = new_variable ("falls", 0, loop);
  tree patience = new_variable ("patience", most_watched_iterations, loop);
  sequence record (gimple_location (access));
  assign_before (
      gsi_for_stmt (access), record,
      { { last, address_of (record, plain.watched.ref, sizetype) } });
  if (plain.first_trip)
    {
      gimple_stmt_iterator at = gsi_for_stmt (definition (plain.first_trip));
      gsi_insert_after (&at, gimple_build_assign (first, plain.first_trip),
                        GSI_SAME_STMT);
    }

  basic_block test = split_edge (loop_latch_edge (loop));
  basic_block latch = split_edge (loop_latch_edge (loop));
  basic_block watch = create_empty_bb (test);
  add_bb_to_loop (watch, loop);
  watch->count = add_rare_branch (test, left, watch)->count ();
  make_single_succ_edge (watch, latch, EDGE_FALLTHRU);

  sequence code (gimple_location (access));
  auto op = [&] (tree_code what, tree a, tree b) {
    return code.build (what, sizetype, { a, b });
  };
  auto is_between = [&] (tree value, int64_t low, int64_t high) -> condition {
    return { code.compare ({ LE_EXPR, op (MINUS_EXPR, value, size_int (low)),
                             size_int (high - low) }) };
  };
  tree now = code.copy (last), before = code.copy (previous);
  auto is_near_to = [&] (tree other) {
    return code.either (is_between (other, 0, 0),
                        is_between (op (MINUS_EXPR, now, other),
                                    -plain.near_bytes, plain.near_bytes));
  };
  condition is_near
      = code.both (is_near_to (before), is_near_to (code.copy (first)));
  tree lesser = op (MINUS_EXPR, code.copy (patience), size_one_node);
  tree moved = code.convert (sizetype, code.compare ({ NE_EXPR, now, before }));
  tree to_go
      = code.select (code.both (is_near, !is_between (lesser, 0, 0)),
                     op (MINUS_EXPR, code.copy (left), moved), size_zero_node);
  tree fallen
      = op (PLUS_EXPR, code.copy (falls),
            code.convert (sizetype, code.compare ({ LT_EXPR, now, before })));
  condition is_cached
      = code.both (is_between (to_go, 1, 1),
                   is_between (fallen, min_steps_each_way,
                               watched_steps - min_steps_each_way));
  gcc_assert (!is_cached.is_negated);
  assign_before (gsi_last_bb (watch), code,
                 { { left, to_go },
                   { falls, fallen },
                   { previous, now },
                   { patience, lesser } });
  return add_rare_branch (watch, is_cached.flag, target);
}

/* Have the loop of PLAIN take UNUSED, the way straight into its copy, for some
   entries after each JUMP.  */
void
remember_verdict (const plain_copy &plain, edge unused, edge jump)
{
  tree rests
      = new_variable ("rests", 0, superloop_at_depth (plain.original, 1));
  basic_block fork = unused->src;
  while (!branch_of (fork))
    fork = single_pred (fork);
  gimple_cond_set_condition (branch_of (fork), EQ_EXPR, rests, size_zero_node);
  update_stmt (branch_of (fork));
  gsi_insert_on_edge_immediate (
      unused, gimple_build_assign (rests, MINUS_EXPR, rests, size_one_node));
  gsi_insert_on_edge_immediate (
      jump, gimple_build_assign (rests, size_int (unwatched_entries)));
}

} // namespace

std::vector<plain_copy>
make_plain_copies (const std::vector<plan> &plans)
{
  /* Leaving a loop would not end the look-ahead of a loop around it.  */
  std::map<int, std::vector<plan>> by_loop;
  std::set<class loop *> loops;
  for (const plan &each : plans)
    loops.insert (loop_to_copy (each));
  for (const plan &each : plans)
    {
      class loop *outermost = nullptr;
      for (class loop *loop = each.loop; loop; loop = loop_outer (loop))
        if (loops.count (loop))
          outermost = loop;
      if (outermost)
        by_loop[outermost->num].push_back (each);
    }

  if (!by_loop.empty ())
    update_ssa (TODO_update_ssa);
  std::vector<plain_copy> copies;
  for (const auto &[number, within] : by_loop)
    if (plain_copy plain = watch_for (within, get_loop (cfun, number));
        plain.watched.stmt && can_be_copied (plain.original)
        && make_copy (&plain))
      copies.push_back (plain);
  update_ssa (TODO_update_ssa);
  scev_reset ();
  for (plain_copy &plain : copies)
    plain.first_trip = first_trip_address (plain);
  return copies;
}

void
connect (const plain_copy &plain)
{
  class loop *loop = plain.original;

  /* The copy starts with what the next iteration would have started with.  */
  basic_block join = split_edge (loop_preheader_edge (plain.copy));
  edge unused = single_pred_edge (join), start = single_succ_edge (join);
  edge jump = add_watch (plain, join);
  for (auto [our_name, their_name] : plain.variables)
    {
      gimple *ours = definition (our_name), *theirs = definition (their_name);
      tree first = PHI_ARG_DEF_FROM_EDGE (theirs, start);
      gphi *phi
          = create_phi_node (make_ssa_name (TREE_TYPE (their_name)), join);
      add_phi_arg (phi, first, unused, UNKNOWN_LOCATION);
      add_phi_arg (phi, PHI_ARG_DEF_FROM_EDGE (ours, loop_latch_edge (loop)),
                   jump, UNKNOWN_LOCATION);
      SET_USE (PHI_ARG_DEF_PTR_FROM_EDGE (theirs, start),
               gimple_phi_result (phi));
    }
  join->count = loop_preheader_edge (loop)->count ();
  rescan_loop_exit (jump, true, false);
  if (annot_loop_figures figures = figures_of (loop);
      loop_depth (loop) > 1 && figures.trips != 0
      && figures.iterations >= many_entries * figures.trips)
    remember_verdict (plain, unused, jump);
  free_numbers_of_iterations_estimates (loop);
  free_dominance_info (CDI_DOMINATORS);
  remark_done (ANNOT_PASS_PREFETCH, plain.watched.charged,
               "kept a plain copy of the loop, for a table of up to %" PRIu64
               "K",
               plain.near_bytes >> 10);
}

} // namespace annot::prefetch
