/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the profile says of accesses and loops.  */

#include "optimize/prefetch/figures.h"

#include "tree-affine.h"

#include "attach/attach.h"
#include "attach/insert.h"
#include "base/statements.h"
#include "optimize/common/profile.h"
#include "optimize/prefetch/loop.h"

namespace annot::prefetch
{
namespace
{

using sites = std::set<const site *>;

const char *
header_text (annot_key key)
{
  const annot_block *header = inserted_header ();
  return header ? annot_block_text (header, key) : nullptr;
}

/* Whether the file counts KEY, as one with no header is taken to.  */
bool
is_measured (annot_key key)
{
  const char *events = header_text (ANNOT_KEY_MEASURED);
  return !events || strstr (events, annot_keys[key].name);
}

bool
has_misses (const gimple *stmt)
{
  const site *place = site_of (stmt);
  return count_of (place, ANNOT_KEY_D1_MISSES) != 0
         || count_of (place, ANNOT_KEY_L2_MISSES) != 0
         || count_of (place, ANNOT_KEY_LL_MISSES) != 0;
}

void
find_stride (const site *place, annot_access_figures *figures)
{
  const annot_attrs &attrs = measures_of (place);
  for (size_t i = 0; i < attrs.count; i++)
    {
      const annot_attr &attr = attrs.items[i];
      if (attr.key == ANNOT_KEY_STRIDE
          && attr.value.count > figures->stride_misses)
        {
          figures->stride_bytes = strtoll (attr.suffix, nullptr, 10);
          figures->stride_misses = attr.value.count;
        }
    }
}

uint64_t
total (const annot_attrs &attrs, annot_key key)
{
  uint64_t result = 0;
  for (size_t i = 0; i < attrs.count; i++)
    if (attrs.items[i].key == key)
      result += attrs.items[i].value.count;
  return result;
}

sites
sites_of (const std::vector<gimple *> &statements)
{
  sites found;
  for (gimple *stmt : statements)
    found.insert (site_of (stmt));
  return found;
}

sites
sites_in (class loop *loop)
{
  return sites_of (statements_of (loop));
}

uint64_t
sum (const sites &places, annot_key key)
{
  uint64_t total = 0;
  for (const site *place : places)
    total += count_of (place, key);
  return total;
}

/* The sites of LOOP less those of its inner loops, whose tests GCC copies in
   front of them.  */
sites
own_sites (class loop *loop)
{
  sites own = sites_in (loop);
  for (class loop *inner = loop->inner; inner; inner = inner->next)
    for (const site *place : sites_in (inner))
      own.erase (place);
  return own;
}

/* By GCC's counts, if they come from a run.  */
double
counted_trips (class loop *loop)
{
  profile_count entries = loop_preheader_edge (loop)->count ().ipa ();
  profile_count iterations = loop->header->count.ipa ();
  if (!entries.nonzero_p () || !iterations.nonzero_p ())
    return 0;
  return double (iterations.to_gcov_type ()) / entries.to_gcov_type ();
}

/* The executions of a test that each iteration of LOOP makes, and that is among
   its OWN sites; or 0.  */
uint64_t
tests_of (class loop *loop, const sites &own)
{
  uint64_t most = 0;
  for (basic_block bb : body_of (loop))
    if (gcond *test = branch_of (bb);
        test && runs_each_iteration (loop, bb) && own.count (site_of (test)))
      most = std::max (most, count_of (site_of (test), ANNOT_KEY_BRANCHES));
  return inserted_machine () ? most : 0;
}

std::map<class loop *, annot_loop_figures> known_loops;

annot_loop_figures
trips_of (class loop *loop)
{
  annot_loop_figures figures = {};
  uint64_t entries = 0;
  sites own = own_sites (loop);
  for (const site *place : own)
    {
      auto counts = std::make_pair (count_of (place, ANNOT_KEY_LOOP_ITERATIONS),
                                    count_of (place, ANNOT_KEY_LOOP_ENTRIES));
      std::tie (figures.iterations, entries)
          = std::max (counts, { figures.iterations, entries });
    }

  /* The profile's loops are the machine code's, where one may be missing, or
 two may have become one. */
  uint64_t tests = tests_of (loop, own);
  if (tests != 0 && (figures.iterations == 0 || figures.iterations / 2 > tests))
    figures.iterations = tests;
  figures.trips = entries ? double (figures.iterations) / entries : 0;

  /* Jump threading may have made a nest of short loops out of a long one.  */
  if (double counted = counted_trips (loop); counted > 4 * figures.trips)
    figures.trips = counted;

  /* What is left over from a vectorised loop has the sites of the whole.  */
  HOST_WIDE_INT most_repeats = get_max_loop_iterations_int (loop);
  if (most_repeats >= 0 && (figures.trips == 0 || figures.trips > most_repeats))
    figures.trips = most_repeats + 1.0;
  figures.most_trips = most_repeats < INT_MAX ? most_repeats + 1 : 0;
  return figures;
}

/* FIGURES, with the sums over STATEMENTS of LOOP.  What a function's caller
   does between two calls is unknown, like the work of a callee.  */
annot_loop_figures
with_work (annot_loop_figures figures, class loop *loop,
           const std::vector<gimple *> &statements)
{
  sites all = sites_of (statements);
  figures.instructions = sum (all, ANNOT_KEY_INSTRUCTIONS);
  figures.mispredicts = sum (all, ANNOT_KEY_MISPREDICTS);
  figures.calls = sum (all, ANNOT_KEY_CALLS)
                  + (loop_outer (loop) ? 0 : figures.iterations);
  figures.statements = statements.size ();
  return figures;
}

/* The iterations of the root are the calls of the function.  */
annot_loop_figures
survey (class loop *loop)
{
  annot_loop_figures figures = {};
  if (loop_outer (loop))
    figures = trips_of (loop);
  else
    figures.iterations
        = figures_of_callee (origin_of (cfun->decl)->name).entries;
  return with_work (figures, loop, statements_of (loop));
}

std::map<class loop *, trees> known_misses;

/* What the first few loads of LOOP that miss often read.  */
const trees &
often_missed_in (class loop *loop)
{
  auto [entry, is_new] = known_misses.try_emplace (loop);
  if (is_new)
    for (gimple *stmt : statements_of (loop))
      if (entry->second.size () < prefetch_max_accesses
          && gimple_assign_load_p (stmt) && misses_often (stmt)
          && reference (gimple_assign_rhs1 (stmt)).base)
        entry->second.push_back (gimple_assign_rhs1 (stmt));
  return entry->second;
}

/* Whether the references A and B are always less than a line apart.  */
bool
are_neighbours (tree a, tree b)
{
  aff_tree gap, other;
  poly_widest_int size;
  get_inner_reference_aff (a, &gap, &size);
  get_inner_reference_aff (b, &other, &size);
  aff_combination_scale (&other, -1);
  aff_combination_add (&gap, &other);
  hash_map<tree, name_expansion *> *expansions = nullptr;
  aff_combination_expand (&gap, &expansions);
  free_affine_expand_cache (&expansions);
  return aff_combination_const_p (&gap)
         && known_gt (gap.offset, -ANNOT_PREFETCH_LINE_BYTES)
         && known_lt (gap.offset, ANNOT_PREFETCH_LINE_BYTES);
}

} // namespace

annot_hardware
hardware ()
{
  const annot_machine *machine = inserted_machine ();
  if (!machine)
    machine = annot_machine_preset (ANNOT_DEFAULT_PRESET,
                                    strlen (ANNOT_DEFAULT_PRESET));
  return { machine, annot_core_named (header_text (ANNOT_KEY_CORE)) };
}

const gimple *
charged_for (const gimple *access)
{
  use_operand_p use;
  gimple *user;
  if (gimple_assign_load_p (access) && !has_misses (access)
      && TREE_CODE (gimple_assign_lhs (access)) == SSA_NAME
      && single_imm_use (gimple_assign_lhs (access), &use, &user)
      && !is_a<gphi *> (user) && !gimple_vuse (user) && has_misses (user))
    return user;
  return access;
}

annot_access_figures
figures_of (const gimple *access)
{
  annot_access_figures figures = {};
  const site *place = site_of (charged_for (access));
  if (!place)
    return figures;
  figures.executions = count_of (place, ANNOT_KEY_EXECUTIONS);
  figures.d1_misses = count_of (place, ANNOT_KEY_D1_MISSES);
  figures.misses = count_of (place, ANNOT_KEY_L2_MISSES);
  figures.memory_misses = count_of (place, ANNOT_KEY_LL_MISSES);
  figures.page_walks = count_of (place, ANNOT_KEY_PAGE_WALKS);

  /* A level that was not measured passes on all that reaches it.  */
  if (!is_measured (ANNOT_KEY_L2_MISSES) && !is_measured (ANNOT_KEY_LL_MISSES))
    figures.misses = figures.d1_misses;
  figures.misses = std::max (figures.misses, figures.memory_misses);
  if (!is_measured (ANNOT_KEY_LL_MISSES))
    figures.memory_misses = figures.misses;

  find_stride (place, &figures);
  return figures;
}

bool
misses_often (const gimple *access)
{
  annot_access_figures figures = figures_of (access);
  return annot_misses_often (&figures);
}

const char *
symbol_name (tree function)
{
  return targetm.strip_name_encoding (
      IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (function)));
}

annot_callee_figures
figures_of_callee (const char *name)
{
  annot_callee_figures figures = {};
  const annot_profile &blocks = blocks_named (name);
  for (size_t i = annot_profile_seek (&blocks, name);
       annot_profile_is_named (&blocks, i, name); i++)
    {
      const annot_attrs &attrs = blocks.blocks[i]->attrs;
      figures.entries += total (attrs, ANNOT_KEY_ENTRIES);
      figures.instructions += total (attrs, ANNOT_KEY_INSTRUCTIONS);
      figures.misses += total (attrs, ANNOT_KEY_L2_MISSES);
      figures.memory_misses += total (attrs, ANNOT_KEY_LL_MISSES);
    }
  return figures;
}

annot_loop_figures
figures_of (class loop *loop)
{
  auto [entry, is_new] = known_loops.try_emplace (loop);
  if (is_new)
    entry->second = survey (loop);
  return entry->second;
}

annot_loop_figures
figures_waiting_for (gimple *access, class loop *loop)
{
  /* More than this fill any scheduler.  */
  const size_t most_statements = 200;
  std::vector<gimple *> waiting = { access };
  std::set<gimple *> seen = { access };
  for (size_t i = 0; i < waiting.size () && i < most_statements; i++)
    {
      gimple *stmt = waiting[i];
      tree result = gimple_get_lhs (stmt);
      if (auto phi = dyn_cast<gphi *> (stmt))
        result = gimple_bb (phi) == loop->header ? NULL_TREE
                                                 : gimple_phi_result (phi);
      if (!result || TREE_CODE (result) != SSA_NAME)
        continue;
      use_operand_p use;
      imm_use_iterator uses;
      FOR_EACH_IMM_USE_FAST (use, uses, result)
      if (gimple *user = USE_STMT (use);
          !is_gimple_debug (user)
          && flow_bb_inside_loop_p (loop, gimple_bb (user))
          && seen.insert (user).second)
        waiting.push_back (user);
    }
  waiting.erase (
      std::remove_if (waiting.begin (), waiting.end (),
                      [] (gimple *stmt) { return is_a<gphi *> (stmt); }),
      waiting.end ());
  return with_work (figures_of (loop), loop, waiting);
}

void
forget_loops ()
{
  known_loops.clear ();
  known_misses.clear ();
}

bool
is_beside_misses (gassign *load)
{
  const trees &missed = often_missed_in (gimple_bb (load)->loop_father);
  return std::any_of (missed.begin (), missed.end (), [&] (tree other) {
    return are_neighbours (gimple_assign_rhs1 (load), other);
  });
}

uint64_t
wrong_guesses_in (class loop *loop)
{
  for (gimple *stmt : statements_of (loop))
    if (is_a<gcond *> (stmt)
        && !(gimple_bb (stmt)->count < loop->header->count.apply_scale (1, 4))
        && count_of (site_of (stmt), ANNOT_KEY_BRANCHES) == 0
        && count_of (site_of (stmt), ANNOT_KEY_PREDICATES) == 0)
      return UINT64_MAX;
  sites all = sites_in (loop);
  return sum (all, ANNOT_KEY_MISPREDICTS)
         + sum (all, ANNOT_KEY_PREDICATE_MISPREDICTS);
}

} // namespace annot::prefetch
