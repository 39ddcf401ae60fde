/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loads some iterations on, and why they cannot fault.

   Each is

     *guard (safe, wanted, an address that is known to be readable)

   where SAFE is the first of these tests that applies.

   Reached: the program is sure to read WANTED itself (reach.cc), or another
   part of the same structure in the same page.

   In a constant: WANTED lies inside the constant table that the load reads.

   The other two follow a *witness*, the real load of this iteration.

   In the page: WANTED lies in the page of the witness.  This needs nothing of
   the loop, but it may read beyond the array, and so gives a wild value.  A
   short loop whose last address is known tests only that one, before it starts.
   If the test fails, that run of the loop goes without a look-ahead.

   On the map: WANTED lies in a page that the load has read since the last call
   (pages.h).  This too is safe for any address, but it costs the most.  */

#include "optimize/prefetch/ahead.h"

#include "optimize/guard/access.h"
#include "optimize/prefetch/figures.h"
#include "optimize/prefetch/relay.h"

namespace annot::prefetch
{
namespace
{

/* A load that moves faster than this leaves its page too soon.  */
const HOST_WIDE_INT max_stream_step_bytes = page_bytes / 16;

const char cannot_copy[] = "a load that its address needs cannot be copied";
const char might_fault[] = "a load that its address needs might fault";

/* No scalar is larger.  */
const HOST_WIDE_INT max_load_bytes = 16;

/* How many uses of a pointer are searched for another load through it.  */
const unsigned max_uses = 32;

/* The first load that always runs before LOAD, in the same trip, and reads
   another part of the same structure; or null.  */
gassign *
earlier_sibling (gassign *load)
{
  reference ours (gimple_assign_rhs1 (load));
  if (TREE_CODE (ours.base) != SSA_NAME || !integer_zerop (ours.offset))
    return nullptr;
  gassign *first = load;
  unsigned seen = 0;
  use_operand_p use;
  imm_use_iterator uses;
  FOR_EACH_IMM_USE_FAST (use, uses, ours.base)
  {
    gimple *other = USE_STMT (use);
    if (!gimple_assign_load_p (other)
        || gimple_bb (other)->loop_father != gimple_bb (load)->loop_father)
      continue;
    if (++seen > max_uses)
      return nullptr;
    reference theirs (gimple_assign_rhs1 (other));
    if (theirs.base == ours.base && integer_zerop (theirs.offset)
        && theirs.size_bytes != 0 && comes_by (other, first))
      first = as_a<gassign *> (other);
  }
  return first == load ? nullptr : first;
}

} // namespace

tree
look_ahead::zeros ()
{
  return m_code.convert (sizetype, zeros_address (max_load_bytes));
}

/* WANTED, the address of LOAD at WHEN, if the program is sure to read there.
   Null if that cannot be known.  */
value
look_ahead::sure_address (gassign *load, value wanted, moment when)
{
  value reached = reaches (gimple_bb (load), when, wanted);
  if (reached.expr)
    return reached.giving (
        m_code.guard ({ reached.expr }, wanted.expr, zeros ()));

  gassign *sibling = earlier_sibling (load);
  if (!sibling)
    return {};
  value beside;
  locate (gimple_assign_rhs1 (sibling), when, &beside);
  reached = reaches (gimple_bb (sibling), when, beside);
  tree safe = m_code.both (
      reached.expr, in_page (wanted.expr, beside.expr,
                             reference (gimple_assign_rhs1 (load)).size_bytes));
  return reached.at_most (trust::likely)
      .giving (m_code.guard ({ safe }, wanted.expr, zeros ()));
}

/* WANTED, kept inside the table that LOAD reads, such as that of a CRC.  Null
   unless the table is constant, and so can be read throughout.  */
tree
look_ahead::in_constant (gassign *load, tree wanted)
{
  tree ref = gimple_assign_rhs1 (load), table = get_base_address (ref);
  if (!VAR_P (table) || !TREE_READONLY (table) || !is_global_var (table)
      || DECL_WEAK (table) || DECL_THREAD_LOCAL_P (table)
      || int_size_in_bytes (TREE_TYPE (table)) < reference (ref).size_bytes)
    return NULL_TREE;
  tree start = m_code.sum (
      m_code.add (build_fold_addr_expr (table), size_zero_node, 0));
  tree last = size_int (int_size_in_bytes (TREE_TYPE (table))
                        - reference (ref).size_bytes);
  tree offset
      = m_code.build (MINUS_EXPR, sizetype, { m_code.barrier (wanted), start });
  return m_code.build (PLUS_EXPR, sizetype,
                       { start, m_code.barrier (m_code.build (
                                    MIN_EXPR, sizetype, { offset, last })) });
}

tree
look_ahead::page_of (tree where)
{
  return m_code.build (BIT_AND_EXPR, sizetype,
                       { where, size_int (-page_bytes) });
}

tree
look_ahead::in_page (tree wanted, tree witness, HOST_WIDE_INT size_bytes)
{
  tree page = page_of (witness);
  return m_code.build (LE_EXPR, boolean_type_node,
                       { m_code.build (MINUS_EXPR, sizetype, { wanted, page }),
                         size_int (page_bytes - size_bytes) });
}

/* The bytes from LOAD to its copy, chosen once before the loop; or null.  They
   are DISTANCE steps if the last copy then stays in the page of the last load,
   and otherwise 0.  So each copy reads in that page, or where LOAD will.  */
tree
look_ahead::lead_of (gassign *load, unsigned distance)
{
  HOST_WIDE_INT step_bytes = 0;
  tree last = m_code.barrier (last_address (load, &step_bytes));
  HOST_WIDE_INT lead_bytes = step_bytes * distance;
  tree fits = in_page (m_code.sum ({ last, lead_bytes }), last,
                       reference (gimple_assign_rhs1 (load)).size_bytes);
  return m_code.guard ({ fits }, size_int (lead_bytes), size_zero_node);
}

/* Null if no map can be kept for LOAD, which reads at WITNESS.  */
tree
look_ahead::on_map (tree wanted, gassign *load, tree witness, moment when)
{
  for (const auto &[known, map] : m_maps)
    if (known == load)
      return map.has (wanted);
  class loop *scope = scope_for (load, m_loop);
  if (!scope)
    return NULL_TREE;

  tree array = m_facts.array_of (gimple_assign_rhs1 (load));
  scratch memory = { scope, array ? array : gimple_assign_lhs (load), {}, {} };
  tree start = array ? of (array, { 0, when.inner }).expr : NULL_TREE;
  page_map map (&m_code, memory, place_of (load, when), witness,
                m_code.sum (m_code.add (start, size_zero_node, 0)));
  m_maps.emplace_back (load, map);
  return map.has (wanted);
}

void
look_ahead::request_memory (std::vector<scratch> *requests) const
{
  for (const auto &each : m_maps)
    if (m_code.keeps (each.second.memory ().start))
      requests->push_back (each.second.memory ());
}

/* Whether what LOAD will read is mostly in the page that it reads now.  A
   function's caller may have taken all the misses that would show it.  */
bool
look_ahead::is_stream (gassign *load, moment when)
{
  HOST_WIDE_INT step_bytes;
  if (!when.inner
      && reference (gimple_assign_rhs1 (load))
             .has_constant_step (m_loop, &step_bytes))
    {
      if (absu_hwi (step_bytes) > max_stream_step_bytes)
        return false;
      widest_step_bytes = std::max (widest_step_bytes, absu_hwi (step_bytes));
      return true;
    }
  annot_access_figures figures = figures_of (load);
  return annot_is_stream (&figures)
         || (!loop_outer (m_loop) && !is_relay ()
             && !annot_misses_often (&figures));
}

/* The statement after which the witness is known to be readable.  For a load in
   the inner loop, the witness is its first trip.  */
gimple *
look_ahead::place_of (gassign *load, moment when)
{
  if (!when.inner)
    return load;
  return opens_its_loop (load) ? m_code.entrance (when.inner) : nullptr;
}

/* The address of LOAD in a later trip of the inner loop, kept to the page of
   its first trip.  Moving the start, once, is enough for all of them.  */
value
look_ahead::later_address (gassign *load, moment when)
{
  reference parts (gimple_assign_rhs1 (load));
  HOST_WIDE_INT step_bytes;
  if (!parts.has_constant_step (when.inner, &step_bytes)
      || absu_hwi (step_bytes) > max_stream_step_bytes)
    return fail (might_fault);
  value first = witnessed_address (load, { when.distance, when.inner });
  if (step_bytes == 0)
    return first;

  HOST_WIDE_INT window_bytes = step_bytes * (prefetch_max_inner_trips - 1);
  tree edge = m_code.sum (
      { page_of (first.expr),
        (step_bytes > 0 ? page_bytes - parts.size_bytes : 0) - window_bytes });
  tree start = m_code.build (step_bytes > 0 ? MIN_EXPR : MAX_EXPR, sizetype,
                             { first.expr, edge });
  return first.at_most (trust::wild)
      .giving (m_code.sum ({ m_code.barrier (start), step_bytes * when.trip }));
}

/* An address that can be read, and that is LOAD's at WHEN if that is safe.  */
value
look_ahead::witnessed_address (gassign *load, moment when)
{
  if (when.trip != 0)
    return later_address (load, when);
  tree ref = gimple_assign_rhs1 (load);
  value wanted, witness;
  locate (ref, when, &wanted);
  locate (ref, { 0, when.inner }, &witness);
  if (!wanted.expr || !witness.expr || witness.trusted != trust::certain
      || witness.provisos)
    return {};
  if (when.distance == 0 || wanted.expr == witness.expr)
    return wanted;

  bool streams = is_stream (load, when);
  if (tree lead
      = streams && m_past_the_end ? lead_of (load, when.distance) : NULL_TREE)
    return wanted.at_most (trust::wild)
        .giving (m_code.build (PLUS_EXPR, sizetype, { witness.expr, lead }));

  HOST_WIDE_INT size_bytes = reference (ref).size_bytes;

  /* The address may be undefined, as when it comes from a variable that is not
     yet set.  The barrier makes the test and the load see one value.  */
  wanted.expr = m_code.barrier (wanted.expr);
  tree safe = NULL_TREE;
  if (streams)
    safe = in_page (wanted.expr, witness.expr, size_bytes);
  else if (pow2p_hwi (size_bytes))
    {
      /* What is aligned lies in one page.  */
      safe = on_map (wanted.expr, load, witness.expr, when);
      wanted.expr = m_code.build (BIT_AND_EXPR, sizetype,
                                  { wanted.expr, size_int (-size_bytes) });
    }
  if (!safe)
    return fail (might_fault);
  return wanted.at_most (trust::wild)
      .giving (m_code.guard ({ safe }, wanted.expr, witness.expr));
}

/* LOAD reads the same place at WHEN as now, when it has FOUND this.  */
value
look_ahead::of_reread (gassign *load, value found, moment when)
{
  tree ref = gimple_assign_rhs1 (load);
  if (when.distance == 0 || !m_facts.may_change (ref))
    return found;
  gassign *update = m_facts.update_of (ref);
  if (!update)
    return as_forecast (load, found);

  /* Take it for a counter that lives in memory.  */
  tree step
      = constant_added_by (definition_in (m_loop, gimple_assign_rhs1 (update)));
  if (!step)
    return fail ("its address depends on memory that each iteration changes");
  return found.at_most (trust::wild)
      .giving (m_code.advance (found.expr, step, when.distance));
}

/* What LOAD will find at WHEN, read beside a witness.  */
value
look_ahead::of_witnessed (gassign *load, moment when)
{
  gimple *place = place_of (load, when);
  if (!place)
    return fail (cannot_copy);
  value where = witnessed_address (load, when), now;
  if (!where.expr)
    return {};

  /* A call between the witness and the load could unmap the page.  */
  if (!m_facts.unmappers ().empty ()
      && !m_code.is_ready_before_unmapping (where.expr, place))
    return fail (might_fault);

  locate (gimple_assign_rhs1 (load), { 0, when.inner }, &now);
  bool moves = where.expr != now.expr;
  tree found = gimple_assign_lhs (load);
  if (moves || (when.inner && when.distance == 0))
    found = m_code.load (TREE_TYPE (found), m_code.after (place, where.expr));
  else if (when.inner)
    found = of (found, { 0, when.inner }).expr;
  return moves ? counted (load, where, where.giving (found))
               : of_reread (load, where.giving (found), when);
}

/* FOUND, with the copy of LOAD that read it at WANTED added to its figures.  A
   neighbour's miss is counted from WANTED, since FOUND has it already if the
   neighbour decides whether LOAD runs.  */
value
look_ahead::counted (gassign *load, const value &wanted, value found)
{
  if (found.loads == 0)
    first_loads.push_back (load);
  if (++found.loads > prefetch_max_loads)
    return fail ("its address needs too long a chain of loads");
  found.misses = std::max (found.misses + misses_often (load),
                           wanted.misses + is_beside_misses (load));
  return as_forecast (load, found);
}

value
look_ahead::of_load (gassign *load, moment when)
{
  tree ref = gimple_assign_rhs1 (load);
  HOST_WIDE_INT size_bytes = reference (ref).size_bytes;
  if (when.from_start)
    return {};
  if (size_bytes == 0 || size_bytes > max_load_bytes)
    return fail (cannot_copy);

  value wanted, now;
  locate (ref, when, &wanted);
  if (!wanted.expr)
    return {};
  const char *outside = obstacle;
  locate (ref, { 0, when.inner }, &now);
  value where = {};
  if (when.distance != 0 && wanted.expr != now.expr)
    {
      where = sure_address (load, wanted, when);
      if (!where.expr)
        where = wanted.at_most (trust::likely)
                    .giving (in_constant (load, wanted.expr));
    }
  obstacle = outside;
  if (!where.expr)
    return of_witnessed (load, when);
  return counted (load, wanted,
                  where.giving (m_code.load (TREE_TYPE (ref), where.expr)));
}

} // namespace annot::prefetch
