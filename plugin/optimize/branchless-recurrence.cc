/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How long a loop waits for the choice that it made in the trip before.

     lo, hi -> mid -> a[mid] -> test -> select -> lo, hi    through the test
     lo, hi -> mid -> mid + 1 ----------------> lo, hi      through the values

   A predicted branch cuts the first chain, and a select does not.  Chains are
   followed backwards through registers; one that passes through memory from a
   store to a load is not seen.  */

#include "optimize/branchless-measure.h"

#include "tree-inline.h"

#include "ids/site.h"
#include "ids/statements.h"
#include "optimize/branchless-select.h"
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

/* Both arms are prefetched where this share of the loads misses L2.  */
const double prefetched_miss_ratio = 0.1;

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
  return reads ? static_cast<double> (count_of (site_of (load), key)) / reads : 0;
}

double
stall_cycles_of (const gimple *load)
{
  return std::max (0.0, per_read (load, ANNOT_KEY_STALL_CYCLES)
                            - per_read (load, ANNOT_KEY_FETCH_STALL_CYCLES)
                            - per_read (load, ANNOT_KEY_BRANCH_STALL_CYCLES));
}

/* The longest chain from some results to a value.  */
struct path
{
  bool exists;
  annot_chain length;
  bool has_frequent_misses;

  void
  keep_longer (const path &other)
  {
    if (other.exists
        && (!exists
            || other.length.cycles + other.length.stall_cycles
                   > length.cycles + length.stall_cycles))
      *this = other;
  }
};

class path_finder
{
public:
  path_finder (class loop *around, const std::vector<tree> &results) : m_loop (around)
  {
    for (tree result : results)
      m_paths[result].exists = true;
  }

  path
  longest_to (const std::vector<tree> &values, unsigned links = 0)
  {
    path longest = {};
    for (tree value : values)
      if (TREE_CODE (value) == SSA_NAME && links < most_links)
        longest.keep_longer (path_to (value, links + 1));
    return longest;
  }

private:
  path path_to (tree name, unsigned links);

  class loop *m_loop;
  std::map<tree, path> m_paths;
};

path
path_finder::path_to (tree name, unsigned links)
{
  /* A chain that comes back to NAME finds that there is no path yet.  */
  auto [known, is_new] = m_paths.emplace (name, path{});
  gimple *stmt = SSA_NAME_DEF_STMT (name);
  if (!is_new || !gimple_bb (stmt) || !flow_bb_inside_loop_p (m_loop, gimple_bb (stmt)))
    return known->second;

  std::vector<tree> inputs;
  use_operand_p use;
  ssa_op_iter each;
  FOR_EACH_PHI_OR_STMT_USE (use, stmt, each, SSA_OP_USE)
    inputs.push_back (USE_FROM_PTR (use));
  path found = longest_to (inputs, links);
  if (found.exists)
    found.length.cycles += cycles_of (stmt);
  if (found.exists && gimple_assign_load_p (stmt))
    {
      found.length.stall_cycles += stall_cycles_of (stmt);
      found.has_frequent_misses
          |= per_read (stmt, ANNOT_KEY_L2_MISSES) >= prefetched_miss_ratio;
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

} // namespace

annot_recurrence
recurrence_of (const gimple *choice, const std::vector<tree> &results,
               const std::vector<tree> &values)
{
  class loop *around = gimple_bb (choice)->loop_father;
  comparison test = comparison_of (choice);
  path_finder finder (around, results);
  path to_test = finder.longest_to ({ test.left, test.right });
  if (!loop_outer (around) || !to_test.exists)
    return {};

  to_test.length.cycles += test_and_select_cycles;
  return { to_test.length, finder.longest_to (values).length,
           instructions_in (around),
           to_test.has_frequent_misses && is_enabled (ANNOT_PASS_PREFETCH) };
}

} // namespace annot::branchless
