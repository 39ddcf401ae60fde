/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How long a loop waits for the choice that it made in the trip before.

     lo, hi -> mid -> a[mid] -> test -> select -> lo, hi    through the test
     lo, hi -> mid -> mid + 1 ----------------> lo, hi      through the values

   A predicted branch cuts the first chain, and a select does not.  Chains are
   followed backwards through registers, and through variables in memory.  One
   that passes from a store to a load at a changing address is not seen.  */

#include "optimize/branchless/measure.h"

#include "tree-inline.h"

#include "ids/site.h"
#include "ids/statements.h"
#include "optimize/branchless/select.h"
#include "optimize/optimize.h"

namespace annot::branchless
{
namespace
{

/* Latencies, as they are on recent x86-64 cores.  */
const double load_cycles = 5, multiply_cycles = 3, real_cycles = 4;
const double test_and_select_cycles = 2;

/* A chain longer than this is not followed to its start.  */
const unsigned most_links = 100;

double
cycles_of (gimple *stmt)
{
  if (!is_gimple_assign (stmt))
    return estimate_num_insns (stmt, &eni_time_weights);
  if (gimple_assign_load_p (stmt))
    return load_cycles;
  if (FLOAT_TYPE_P (TREE_TYPE (gimple_assign_lhs (stmt))))
    return real_cycles;
  switch (gimple_assign_rhs_code (stmt))
    {
    case POINTER_PLUS_EXPR:
      return TREE_CODE (gimple_assign_rhs2 (stmt)) == INTEGER_CST;
    case MULT_EXPR:
      /* Like the sum with a base, a scale is part of an address.  */
      return integer_pow2p (gimple_assign_rhs2 (stmt)) ? 0 : multiply_cycles;
    default:
      return estimate_num_insns (stmt, &eni_time_weights);
    }
}

/* The count KEY of LOAD, for each time that it read.  */
double
per_read (const gimple *load, annot_key key)
{
  uint64_t reads = count_of (site_of (load), ANNOT_KEY_READS);
  return reads ? static_cast<double> (count_of (site_of (load), key)) / reads
               : 0;
}

/* What LOAD waits for each time, beyond a hit.  */
annot_chain
stalls_of (const gimple *load)
{
  const annot_latencies &latencies = machine ().latencies;
  double all = per_read (load, ANNOT_KEY_STALL_CYCLES)
               - per_read (load, ANNOT_KEY_FETCH_STALL_CYCLES)
               - per_read (load, ANNOT_KEY_BRANCH_STALL_CYCLES);
  double near = per_read (load, ANNOT_KEY_D1_MISSES) * latencies.l2
                + per_read (load, ANNOT_KEY_TLB_MISSES) * latencies.l2_tlb;
  return { near, std::max (0.0, all - near) };
}

/* Whether STMT gives a value to VARIABLE, which is in memory.  A call is taken
   to, only if VARIABLE is local and the call knows its address.  */
bool
sets (gimple *stmt, tree variable)
{
  if (!gimple_vdef (stmt))
    return false;
  if (is_gimple_assign (stmt))
    return operand_equal_p (gimple_assign_lhs (stmt), variable);
  return auto_var_p (get_base_address (variable))
         && stmt_may_clobber_ref_p (stmt, variable);
}

bool
is_inside (class loop *around, const gimple *stmt)
{
  return gimple_bb (stmt) && flow_bb_inside_loop_p (around, gimple_bb (stmt));
}

std::vector<tree>
inputs_of (gimple *stmt)
{
  std::vector<tree> inputs;
  use_operand_p use;
  ssa_op_iter each;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, each, SSA_OP_USE)
  inputs.push_back (USE_FROM_PTR (use));
  return inputs;
}

/* The statements that LOAD may get its value from, if it reads the same place
   on every trip round AROUND.  */
std::vector<gimple *>
writers_for (gimple *load, class loop *around)
{
  for (tree input : inputs_of (load))
    if (is_inside (around, SSA_NAME_DEF_STMT (input)))
      return {};
  std::vector<gimple *> writers;
  for_each_statement (cfun, [&] (gimple *stmt) {
    if (is_inside (around, stmt) && sets (stmt, gimple_assign_rhs1 (load)))
      writers.push_back (stmt);
  });
  return writers;
}

/* The longest chain from some results to a value.  */
struct path
{
  bool exists;
  annot_chain length;
  unsigned loads;
  const gimple *last_load;

  void
  keep_longer (const path &other)
  {
    if (other.exists
        && (!exists
            || other.length.cycles + other.length.miss_cycles
                   > length.cycles + length.miss_cycles))
      *this = other;
  }
};

class path_finder
{
public:
  path_finder (class loop *around, const std::vector<gimple *> &results)
      : m_loop (around)
  {
    for (gimple *result : results)
      m_paths[result].exists = true;
  }

  path
  longest_to (const std::vector<tree> &values, unsigned links = 0)
  {
    path longest = {};
    for (tree value : values)
      if (TREE_CODE (value) == SSA_NAME)
        longest.keep_longer (path_to (SSA_NAME_DEF_STMT (value), links + 1));
    return longest;
  }

private:
  path path_to (gimple *stmt, unsigned links);

  class loop *m_loop;
  std::map<gimple *, path> m_paths;
};

path
path_finder::path_to (gimple *stmt, unsigned links)
{
  if (links > most_links || !is_inside (m_loop, stmt))
    return {};
  /* A chain that comes back to STMT finds that there is no path yet.  */
  auto [known, is_new] = m_paths.emplace (stmt, path{});
  if (!is_new)
    return known->second;

  path found = longest_to (inputs_of (stmt), links);
  if (gimple_assign_load_p (stmt))
    for (gimple *writer : writers_for (stmt, m_loop))
      found.keep_longer (path_to (writer, links + 1));
  if (found.exists)
    found.length.cycles += cycles_of (stmt);
  if (found.exists && gimple_assign_load_p (stmt))
    {
      annot_chain stalls = stalls_of (stmt);
      found.length.cycles += stalls.cycles;
      found.length.miss_cycles += stalls.miss_cycles;
      found.loads++;
      found.last_load = stmt;
    }
  return known->second = found;
}

/* Those of one trip round AROUND.  */
double
instructions_in (class loop *around)
{
  double sum = 0;
  for (basic_block bb : blocks_of (cfun))
    if (flow_bb_inside_loop_p (around, bb))
      for_each_statement (bb, [&] (gimple *stmt) {
        sum += share_of (bb->count, around->header)
               * estimate_num_insns (stmt, &eni_time_weights);
      });
  return sum;
}

/* Whether the prefetch pass will look down both arms: the search has one load,
   which misses, and knows without a load where it may go next.  */
bool
is_prefetched (const path &to_test, const path &to_values)
{
  return is_enabled (ANNOT_PASS_PREFETCH) && to_test.loads == 1
         && to_values.loads == 0
         && 100 * per_read (to_test.last_load, ANNOT_KEY_L2_MISSES)
                >= thresholds ().prefetch_min_miss_percent;
}

} // namespace

annot_recurrence
recurrence_of (const gimple *choice, const std::vector<gimple *> &results,
               const std::vector<tree> &values)
{
  class loop *around = gimple_bb (choice)->loop_father;
  if (!loop_outer (around))
    return {};
  comparison test = comparison_of (choice);
  path_finder finder (around, results);
  path to_test = finder.longest_to ({ test.left, test.right });
  if (!to_test.exists)
    return {};

  /* The loads of the arms will have to wait for their addresses.  */
  path to_values = finder.longest_to (values);
  to_test.length.cycles
      += test_and_select_cycles + to_values.loads * load_cycles;
  return { to_test.length, to_values.length, instructions_in (around),
           is_prefetched (to_test, to_values) };
}

double
cycles_to_test (const gcond *branch)
{
  class loop *around = gimple_bb (branch)->loop_father;
  if (!loop_outer (around))
    return 0;
  std::vector<gphi *> phis = phis_of (around->header);
  return path_finder (around, { phis.begin (), phis.end () })
      .longest_to ({ gimple_cond_lhs (branch), gimple_cond_rhs (branch) })
      .length.cycles;
}

} // namespace annot::branchless
