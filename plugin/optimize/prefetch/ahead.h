/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The value that an expression will have some iterations of its loop later.  */
#ifndef ANNOT_OPTIMIZE_PREFETCH_AHEAD_H
#define ANNOT_OPTIMIZE_PREFETCH_AHEAD_H

#include "optimize/prefetch/overlap.h"
#include "optimize/prefetch/pages.h"
#include "optimize/prefetch/replay.h"

namespace annot::prefetch
{

class look_ahead final : public replay
{
public:
  /* With PAST_THE_END, look beyond the last iteration too, at what the next
     entry to LOOP is expected to use.  */
  look_ahead (class loop *loop, draft *code, bool past_the_end);

  /* The address of REF at WHEN.  What is known of it goes in *QUALITY.  */
  address find (tree ref, moment when, value *quality);

  /* Add to REQUESTS the memory that the prefetches so far rely on.  */
  void request_memory (std::vector<scratch> *requests) const;

  bool
  has_maps () const
  {
    return !m_maps.empty ();
  }

  /* So far: the loads that were copied and needed no other, and the widest step
     of any that was kept to its page.  */
  std::vector<gimple *> first_loads;
  unsigned HOST_WIDE_INT widest_step_bytes = 0;

private:
  using key = std::tuple<tree, unsigned, class loop *, unsigned, bool>;

  bool may_go_on ();
  value of_name (tree name, moment when) override;
  value of_new_name (tree name, gimple *def, moment when);
  value of_operation (const operation &real, moment when,
                      gimple *origin) override;
  value of_raising (const operation &copy, value operands, moment when,
                    gimple *origin);
  value of_test (gcond *test, moment when);
  value of_carried (gphi *phi, moment when);
  value of_recurrence (gphi *phi, moment when);
  value of_inner_carried (gphi *phi, moment when);
  value of_inner_result (gimple *def, moment when);
  value of_join (gphi *phi, moment when);

  /* In loads.cc.  */
  value of_load (gassign *load, moment when) override;
  value of_witnessed (gassign *load, moment when);
  value counted (gassign *load, const value &wanted, value found);
  value of_reread (gassign *load, value found, moment when);
  value sure_address (gassign *load, value wanted, moment when);
  value witnessed_address (gassign *load, moment when);
  value later_address (gassign *load, moment when);
  tree in_constant (gassign *load, tree wanted);
  tree zeros ();
  tree in_page (tree wanted, tree witness, HOST_WIDE_INT size_bytes);
  tree page_of (tree where);
  tree lead_of (gassign *load, unsigned distance);
  tree on_map (tree wanted, gassign *load, tree witness, moment when);
  bool is_stream (gassign *load, moment when);
  gimple *place_of (gassign *load, moment when);

  /* In reach.cc.  */
  value reaches (basic_block bb, moment when, const value &inputs);
  value leads_to (basic_block bb, moment when);
  value takes (edge way, moment when);
  tree within_bound (unsigned distance, uint64_t provisos);
  tree gap_at (moment when);
  tree sure (tree expr, moment when);
  value as_forecast (gassign *load, value found);
  tree last_address (gassign *load, HOST_WIDE_INT *step_bytes);
  tree stays_unchanged (gassign *load);
  sweep sweep_of (gimple *stmt, tree ref);

  class loop *m_loop;
  const loop_facts &m_facts;
  bool m_past_the_end;
  unsigned m_visits = 0;
  bool m_is_spoiled = false; /* A recurrence was trusted, but not closed.  */
  std::map<key, value> m_values;
  std::vector<std::pair<gassign *, page_map>> m_maps;
  tree m_remaining = NULL_TREE;
  trees m_provisos; /* The flags that the bits of value::provisos stand for.  */
};

} // namespace annot::prefetch

#endif
