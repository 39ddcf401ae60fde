/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prefetch for accesses that miss L2 and that the hardware does not cover.

     before                       after
       for (i = 0; i < n; i++)      for (i = 0; i < n; i++)
                                      {
                                        k = key[i + 64 < n ? i + 64 : i];
                                        prefetch (&count[hash (k)]);
         count[hash (key[i])]++;        count[hash (key[i])]++;
                                      }

   Each access gets the first of these that works:
     - its address some iterations on in its own loop (ahead.h);
     - its address now, plus a multiple of the stride that was measured;
     - the arms of an unpredictable search (search.h);
     - its addresses some iterations on in the loop around its own.

   Runs just after the vectoriser, which a prefetch would stop.  That is after
   the passes that reason from the bounds of objects, and before peeling and
   strength reduction hide the shape of a loop.

   Left alone: volatile accesses, loops that are optimised for size, and
   functions that are sanitised or whose loads can throw.  */

#include "optimize/prefetch/prefetch.h"

#include "optimize/prefetch/plan.h"

#include "tree-into-ssa.h"
#include "tree-scalar-evolution.h"
#include "tree-ssa-loop-manip.h"

#include "ids/site.h"
#include "ids/statements.h"
#include "optimize/optimize.h"
#include "optimize/prefetch/search.h"
#include "optimize/remarks.h"
#include "passes.h"

namespace annot::prefetch
{
namespace
{

/* A search halves a range of 64 bits, at most.  */
const double max_search_trips = 64;

/* The figures of ACCESS, for a remark.  */
std::string
describe (const target &access)
{
  std::string text = std::to_string (access.figures.misses) + " misses";
  if (access.figures.executions != 0)
    text += ", " + std::to_string (annot_miss_percent (&access.figures)) + "%";
  return text;
}

void
refuse (const target &access, const char *why)
{
  if (is_costly (site_of (access.charged)))
    remark_refused (ANNOT_PASS_PREFETCH, access.charged,
                    "not prefetched (%s): %s", describe (access).c_str (), why);
}

/* The memory that STMT reads or writes.  For a call, such as one to strcmp,
   that is what its arguments point to.  */
trees
references_of (gimple *stmt)
{
  trees refs;
  if (gimple_assign_load_p (stmt))
    refs.push_back (gimple_assign_rhs1 (stmt));
  if (is_gimple_assign (stmt) && gimple_store_p (stmt))
    refs.push_back (gimple_assign_lhs (stmt));
  if (gimple_call_builtin_p (stmt, BUILT_IN_NORMAL)
      && !gimple_call_builtin_p (stmt, BUILT_IN_PREFETCH))
    for (tree argument : operands_of (stmt))
      if (TREE_CODE (argument) == SSA_NAME
          && POINTER_TYPE_P (TREE_TYPE (argument)))
        refs.push_back (build2 (MEM_REF, char_type_node, argument,
                                build_zero_cst (TREE_TYPE (argument))));
  return refs;
}

/* Why ACCESS is not for this pass at all, or null.  */
const char *
objection_to (const target &access)
{
  if (!annot_misses_often (model (), &access.figures))
    return "too few of its executions miss";
  reference parts (access.ref);
  if (!parts.base)
    return "it is volatile, or not to ordinary memory";
  if (!loop_outer (access.home ()))
    return "it is not in a loop";
  if (optimize_loop_for_size_p (access.home ()))
    return "its loop is optimized for size";
  return nullptr;
}

/* The accesses of FN that deserve a prefetch, the worst first.  */
std::vector<target>
find_targets (function *fn)
{
  std::vector<target> targets;
  for_each_statement (fn, [&] (gimple *stmt) {
    for (tree ref : references_of (stmt))
      {
        target access = { stmt, charged_for (stmt), ref, figures_of (stmt) };
        if (access.figures.misses < thresholds ().prefetch_min_misses)
          continue;
        if (const char *why = objection_to (access))
          refuse (access, why);
        else if (!is_vetoed (ANNOT_PASS_PREFETCH, access.charged))
          targets.push_back (access);
      }
  });
  std::stable_sort (targets.begin (), targets.end (),
                    [] (const target &a, const target &b) {
                      return a.figures.misses > b.figures.misses;
                    });
  return targets;
}

bool
prefetch_all (const std::vector<address> &addresses, const target &access,
              draft *code)
{
  bool is_new = false;
  for (address each : addresses)
    is_new |= code->prefetch (each, access.stmt);
  return is_new;
}

/* The prefetches of one function.  */
class prefetcher
{
public:
  void consider (const target &access);

  /* Carry out the plans.  */
  void finish ();

private:
  bool by_stride (const target &access);
  bool by_search (const target &access);
  bool is_peeled (const plan &intended) const;
  void carry_out (class loop *loop, bool past_the_end);

  std::vector<plan> m_plans;
  std::set<class loop *> m_searches;
  std::vector<scratch> m_requests;
};

bool
prefetcher::by_stride (const target &access)
{
  if (!annot_has_long_stride (model (), &access.figures))
    return false;
  annot_loop_figures figures = figures_of (access.home ());
  unsigned distance = annot_prefetch_distance (
      model (), &figures, annot_stride_run (&access.figures));
  if (distance == 0)
    return false;

  draft code (access.home ());
  loop_facts facts (access.home ());
  value unused;
  address where = look_ahead (access.home (), facts, &code, false)
                      .find (access.ref, { 0 }, &unused);
  where.constant_bytes += uint64_t (access.figures.stride_bytes) * distance;
  if (!code.prefetch (where, access.stmt))
    return false;
  remark_done (ANNOT_PASS_PREFETCH, access.charged,
               "prefetched %u strides of %" PRId64 " bytes ahead (%s)",
               distance, access.figures.stride_bytes,
               describe (access).c_str ());
  return true;
}

/* Whether ACCESS is part of a search, and has been dealt with as such.  */
bool
prefetcher::by_search (const target &access)
{
  class loop *loop = access.home ();
  if (m_searches.count (loop))
    return true;
  if (!gimple_assign_load_p (access.stmt))
    return false;

  draft code (loop);
  arms found = find_arms (as_a<gassign *> (access.stmt), &code);
  if (found.addresses.empty ())
    return false;
  if (found.is_branch
      && !annot_search_is_random (model (), &access.figures,
                                  wrong_guesses_in (loop)))
    {
      refuse (access, "the processor predicts where its search goes");
      return true;
    }
  if (!prefetch_all (found.addresses, access, &code))
    return false;
  m_searches.insert (loop);
  remark_done (ANNOT_PASS_PREFETCH, access.charged,
               "prefetched both arms of a search, %u %s ahead (%s)",
               found.steps, found.steps == 1 ? "step" : "steps",
               describe (access).c_str ());
  return true;
}

/* Whether the hardware follows ACCESS from one iteration of LOOP to the next.
 */
bool
is_sequential (const target &access, class loop *loop)
{
  HOST_WIDE_INT step_bytes;
  return reference (access.ref).has_constant_step (loop, &step_bytes)
         && annot_hardware_follows (model (), step_bytes);
}

void
prefetcher::consider (const target &access)
{
  class loop *home = access.home (), *outer = loop_outer (home);
  plan chosen = {};
  chosen.obstacle = "the hardware follows its stride";
  if (!is_sequential (access, home))
    chosen = make_plan (access, home);
  /* One arm of a search can pass for a recurrence, and a pointer that is
   * guessed to stay may follow a stride.  */
  bool is_loaded = chosen.quality.loads != 0;
  bool is_guess = !is_loaded && chosen.quality.trusted == trust::wild;
  bool may_be_search
      = !is_loaded && figures_of (home).trips <= max_search_trips;
  if ((is_guess && by_stride (access))
      || ((is_guess || may_be_search) && by_search (access)))
    return;
  if (chosen.obstacle && loop_outer (outer))
    {
      plan from_outside = make_plan (access, outer);
      if (!from_outside.obstacle || chosen.obstacle == too_short
          || from_outside.obstacle == too_dear)
        chosen = from_outside;
    }
  if (chosen.obstacle)
    refuse (access, chosen.obstacle);
  else
    m_plans.push_back (chosen);
}

/* Whether INTENDED is for an inner loop whose first trip GCC has copied out, as
   with the first probe of a hash table.  The misses are then the copy's.  */
bool
prefetcher::is_peeled (const plan &intended) const
{
  return intended.loop != intended.access.home ()
         && std::any_of (m_plans.begin (), m_plans.end (),
                         [&] (const plan &other) {
                           return other.access.home () == intended.loop
                                  && site_of (other.access.stmt)
                                         == site_of (intended.access.stmt);
                         });
}

/* The plans for one loop share their code.  Where one looks up what another
   prefetches, it stays a stage behind.  */
void
prefetcher::carry_out (class loop *loop, bool past_the_end)
{
  std::vector<plan> plans;
  unsigned deepest = 0;
  for (const plan &each : m_plans)
    if (each.loop == loop && each.past_the_end == past_the_end
        && !is_peeled (each))
      {
        plans.push_back (each);
        deepest = std::max (deepest, each.quality.misses);
      }
  if (plans.empty ())
    return;

  loop_facts facts (loop);
  draft code (loop);
  look_ahead ahead (loop, facts, &code, past_the_end);
  for (const plan &each : plans)
    {
      unsigned distance
          = annot_staged_distance (each.distance, each.max_distance,
                                   deepest - each.quality.misses, deepest);
      value quality;
      auto addresses = addresses_for (each, distance, &ahead, &quality);
      if (addresses.empty ())
        refuse (each.access, ahead.obstacle);
      else if (prefetch_all (addresses, each.access, &code))
        remark_done (ANNOT_PASS_PREFETCH, each.access.charged,
                     "prefetched %u iterations%s ahead, through %u %s (%s)",
                     distance,
                     loop == each.access.home () ? "" : " of the outer loop",
                     quality.loads, quality.loads == 1 ? "load" : "loads",
                     describe (each.access).c_str ());
    }
  ahead.request_memory (&m_requests);
}

void
prefetcher::finish ()
{
  std::set<class loop *> done;
  for (const plan &each : m_plans)
    if (done.insert (each.loop).second)
      for (bool past_the_end : { false, true })
        carry_out (each.loop, past_the_end);
  grant (m_requests);
}

unsigned
prefetch_function (function *fn)
{
  if (!is_enabled (ANNOT_PASS_PREFETCH) || fn->can_throw_non_call_exceptions
      || !targetm.have_prefetch ())
    return 0;
  std::vector<target> targets = find_targets (fn);
  if (targets.empty ())
    return 0;

  calculate_dominance_info (CDI_DOMINATORS);
  prefetcher pass;
  for (const target &access : targets)
    pass.consider (access);
  pass.finish ();
  forget_loops ();

  /* The new loads need their place in the order of memory, and an outer loop
     may now use what an inner one computes.  */
  mark_virtual_operands_for_renaming (fn);
  rewrite_into_loop_closed_ssa (nullptr, TODO_update_ssa);
  scev_reset ();
  return 0;
}

} // namespace
} // namespace annot::prefetch

void
annot::register_prefetch ()
{
  add_gimple_pass ("annot_prefetch", before ("pcom"),
                   prefetch::prefetch_function);
}
