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
     - its addresses some iterations on in the loop around its own;
     - its addresses in all the trips of its short loop (scout.h).
   If the loop is in another unit, a relay looks ahead instead (relay.h).  An
   access that is in no loop may be foreseen by its function, from a position
   that each call moves on.

   Runs just before the vectoriser, which then takes the loop's plain copy
   (plain-copy.h).  That is after the passes that reason from the bounds of
   objects, and before peeling and strength reduction hide the shape of a loop.
   A prefetch stops the vectoriser, so where that could change the rounding of
   floating point, the pass runs just after it instead.

   Left alone: volatile accesses, loops that are optimised for size, and
   functions that are sanitised or whose loads can throw.  */

#include "optimize/prefetch/prefetch.h"

#include "optimize/prefetch/plan.h"

#include "tree-into-ssa.h"
#include "tree-scalar-evolution.h"
#include "tree-ssa-loop-manip.h"

#include "optimize/common/profile.h"
#include "optimize/guard/reals.h"
#include "optimize/prefetch/copies.h"
#include "optimize/prefetch/endless.h"
#include "optimize/prefetch/plain-copy.h"
#include "optimize/prefetch/relay.h"
#include "optimize/prefetch/scout.h"
#include "optimize/prefetch/search.h"
#include "base/passes.h"
#include "base/statements.h"

namespace annot::prefetch
{
namespace
{

/* A search halves a range of 64 bits, at most.  */
const double max_search_trips = 64;

const char followed[] = "the hardware follows its stride";
const char too_many[] = "its loop has too many accesses that miss more often";

/* The accesses of FN that deserve a prefetch, the worst first: those that are
   in loops, or else the others.  */
std::vector<target>
find_targets (function *fn, bool in_loops)
{
  std::vector<target> targets;
  for (const target &access : find_misses (fn))
    if (in_loops != (loop_outer (access.home ()) != nullptr))
      continue;
    else if (const char *why = objection_to (access))
      refuse (access, why);
    else if (!is_vetoed (ANNOT_PASS_PREFETCH, access.charged))
      targets.push_back (access);
  return targets;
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
  plan try_in (class loop *loop, const target &access);
  std::map<int, std::vector<plan>> choose_scouts ();

  std::vector<plan> m_plans;
  std::map<int, std::vector<plan>> m_refused; /* By the number of the loop.  */
  std::map<class loop *, unsigned> m_tried;   /* How many accesses in each.  */
  std::set<class loop *> m_searches;
};

bool
prefetcher::by_stride (const target &access)
{
  if (!annot_has_long_stride (&access.figures))
    return false;
  annot_proposal figures = blank_plan (access, access.home ()).figures;
  figures.added = 1;
  figures.run = annot_stride_run (&access.figures);
  unsigned distance = annot_prefetch_distance (hardware (), &figures)
                      * distance_percent (access.charged) / 100;
  if (distance == 0)
    return false;

  draft code (access.home ());
  value unused;
  address where = look_ahead (access.home (), &code, false)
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
      && !annot_search_is_random (&access.figures, wrong_guesses_in (loop)))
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
         && annot_hardware_follows (step_bytes);
}

plan
prefetcher::try_in (class loop *loop, const target &access)
{
  plan none = {};
  none.obstacle = too_many;
  return ++m_tried[loop] > prefetch_max_accesses ? none
                                                 : make_plan (access, loop);
}

void
prefetcher::consider (const target &access)
{
  class loop *home = access.home (), *outer = loop_outer (home);
  plan chosen = {};
  chosen.obstacle = followed;
  if (!is_sequential (access, home))
    chosen = try_in (home, access);
  if (chosen.obstacle == too_many)
    return refuse (access, too_many);
  /* One arm of a search can pass for a recurrence, and a pointer that is
   * guessed to stay may follow a stride.  */
  bool is_loaded = chosen.quality.loads != 0;
  bool is_guess = !is_loaded && chosen.quality.trusted == trust::wild;
  bool may_be_search
      = !is_loaded && figures_of (home).trips <= max_search_trips;
  if ((is_guess && by_stride (access))
      || ((is_guess || may_be_search) && by_search (access)))
    return;
  if (chosen.obstacle && chosen.obstacle != too_dear && loop_outer (outer))
    {
      plan from_outside = try_in (outer, access);
      if (!from_outside.obstacle || chosen.obstacle == too_short
          || chosen.obstacle == followed || from_outside.obstacle == too_dear)
        chosen = from_outside;
    }
  chosen.access = access;
  if (chosen.obstacle && is_sequential (access, home))
    refuse (access, chosen.obstacle);
  else if (chosen.obstacle)
    m_refused[home->num].push_back (chosen);
  for (; !chosen.obstacle; chosen = make_next_plan (chosen))
    {
      m_plans.push_back (chosen);
      if (chosen.loop == home)
        break;
    }
}

/* Remove the PLANS for an inner loop whose first trip GCC has copied out, as
   with the first probe of a hash table.  The misses are then the copy's, unless
   there are more than it can have, or the loop follows a chain.  */
void
remove_peeled (std::vector<plan> *plans)
{
  std::map<std::pair<class loop *, const site *>, unsigned> loads_of_copy;
  for (const plan &each : *plans)
    if (each.access.home () == each.loop)
      loads_of_copy[{ each.loop, site_of (each.access.stmt) }]
          = each.quality.loads;
  auto is_peeled = [&] (const plan &each) {
    auto copy = loads_of_copy.find ({ each.loop, site_of (each.access.stmt) });
    return each.access.home () != each.loop && copy != loads_of_copy.end ()
           && each.quality.loads <= copy->second
           && (each.figures.loop.iterations == 0
               || each.access.figures.misses <= each.figures.loop.iterations);
  };
  plans->erase (std::remove_if (plans->begin (), plans->end (), is_peeled),
                plans->end ());
}

/* The plans for scouts, by the number of the loop.  The other accesses that
   have no plan get their remarks.  */
std::map<int, std::vector<plan>>
prefetcher::choose_scouts ()
{
  std::map<int, std::vector<plan>> scouted;
  for (auto &[number, plans] : m_refused)
    {
      plan_scout (&plans);
      for (const plan &each : plans)
        if (each.obstacle)
          refuse (each.access, each.obstacle);
        else
          scouted[number].push_back (each);
    }
  return scouted;
}

void
prefetcher::finish ()
{
  remove_peeled (&m_plans);
  std::map<std::pair<int, bool>, std::vector<plan>> alike;
  for (const plan &each : m_plans)
    alike[{ each.loop->num, each.past_the_end }].push_back (each);
  std::map<int, std::vector<plan>> scouted = choose_scouts ();
  for (const auto &group : scouted)
    m_plans.insert (m_plans.end (), group.second.begin (), group.second.end ());

  std::vector<plain_copy> copies = make_plain_copies (m_plans);
  std::vector<scratch> requests;
  for (const auto &group : alike)
    carry_out (group.second, &requests);
  for (const auto &group : scouted)
    send_scout (group.second);
  for (const plain_copy &each : copies)
    connect (each);
  calculate_dominance_info (CDI_DOMINATORS);
  grant (requests);
}

bool
may_change (function *fn)
{
  return is_enabled (ANNOT_PASS_PREFETCH) && !fn->can_throw_non_call_exceptions
         && targetm.have_prefetch ();
}

/* New loads and stores need their place in the order of memory, and an outer
   loop may now use what an inner one computes.  */
void
settle (function *fn)
{
  forget_loops ();
  forget_facts ();
  mark_virtual_operands_for_renaming (fn);
  update_ssa (TODO_update_ssa);
  rewrite_into_loop_closed_ssa (nullptr, 0);
  scev_reset ();
}

/* Whether the results of FN could depend on which of its loops are vectorised,
   or the user has asked for some to be.  */
bool
must_vectorise_first (function *fn)
{
  bool rounds = false;
  if (rounding_may_vary ())
    for_each_statement (fn, [&] (gimple *stmt) { rounds |= may_round (stmt); });
  return rounds || fn->has_force_vectorize_loops || fn->has_simduid_loops;
}

unsigned
prefetch_loops (function *fn)
{
  std::vector<target> targets = find_targets (fn, true);
  if (targets.empty ())
    return 0;

  calculate_dominance_info (CDI_DOMINATORS);
  for (const target &access : targets)
    read_past_copies (access);
  prefetcher pass;
  for (const target &access : targets)
    pass.consider (access);
  pass.finish ();
  settle (fn);
  return TODO_cleanup_cfg;
}

/* Whether the current function's loops are left until after the vectoriser.  */
bool is_put_off;

unsigned
before_vectoriser (function *fn)
{
  is_put_off = may_change (fn) && must_vectorise_first (fn);
  return may_change (fn) && !is_put_off ? prefetch_loops (fn) : 0;
}

/* When GCC distributes a loop, it keeps the whole beside the parts, and leaves
   a call of LOOP_DIST_ALIAS for the vectoriser to choose between them.  The
   vectoriser misses a call that we have copied, or moved from its branch, and
   no later pass can compile one.  Choose the whole loop there.  */
unsigned
finish_distribution (function *fn)
{
  unsigned cleanups = 0;
  for (gimple *stmt : annot::statements_of (fn))
    if (gimple_call_internal_p (stmt, IFN_LOOP_DIST_ALIAS))
      {
        fold_loop_internal_call (stmt, boolean_false_node);
        cleanups = TODO_cleanup_cfg;
      }
  return cleanups;
}

unsigned
after_vectoriser (function *fn)
{
  if (!may_change (fn))
    return 0;
  return is_put_off ? prefetch_loops (fn) : finish_distribution (fn);
}

/* Take the calls of the current function for the iterations of a loop.  Only a
   guess can make an address differ from one to the next.  */
void
foresee_calls (const std::vector<target> &targets)
{
  std::vector<plan> plans;
  for (const target &access : targets)
    {
      plan found = {};
      if (&access - targets.data () < prefetch_max_accesses)
        found = make_plan (access, current_loops->tree_root);
      if (found.obstacle == too_dear)
        refuse (access, too_dear);
      else if (found.obstacle || found.quality.loads == 0)
        refuse (access, "it is not in a loop");
      else
        plans.push_back (found);
    }
  std::vector<scratch> none;
  carry_out (plans, &none);
}

/* A function may have no loop, so this cannot be among GCC's passes over
   loops.  */
unsigned
prefetch_calls (function *fn)
{
  if (!may_change (fn))
    return 0;
  std::vector<target> targets;
  if (!is_relay ())
    targets = find_targets (fn, false);
  if (!is_relay () && targets.empty () && calls_to_relay (fn).empty ())
    return 0;
  loop_optimizer_init (LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  scev_initialize ();
  foresee_calls (targets);
  bool is_useless = is_relay () && !finish_relay ();
  settle (fn);
  if (!is_useless)
    for (gcall *call : calls_to_relay (fn))
      {
        relay_call (call);
        settle (fn);
      }
  scev_finalize ();
  loop_optimizer_finalize ();
  return is_useless ? TODO_discard_function : TODO_cleanup_cfg;
}

} // namespace
} // namespace annot::prefetch

bool
annot::will_prefetch (double miss_share)
{
  return is_enabled (ANNOT_PASS_PREFETCH)
         && 100 * miss_share >= prefetch_min_miss_percent;
}

void
annot::register_prefetch ()
{
  add_unit_pass ("annot_relays", before ("simdclone"), [] {
    if (is_enabled (ANNOT_PASS_PREFETCH))
      prefetch::create_relays ();
  });
  add_gimple_pass ("annot_relay", before ("fix_loops"),
                   prefetch::prefetch_calls);
  add_gimple_pass ("annot_prefetch", before ("ifcvt"),
                   prefetch::before_vectoriser);
  add_gimple_pass ("annot_late_prefetch", before ("pcom"),
                   prefetch::after_vectoriser);
  prefetch::keep_tail_calls ();
  prefetch::watch_for_endless_loops ();
}
