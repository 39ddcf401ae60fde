/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Code that is being added to a loop, and may yet be dropped.

   Each statement goes in just after the last of its operands, so a look-ahead
   runs alongside the code that it imitates and adds no branch.  When the
   draft ends, all that no prefetch needs is taken out.

   As for any builder, a null tree stands for failure.  That is also the result
   for operands that are never there together, as in two arms of a branch.  */
#ifndef ANNOT_OPTIMIZE_PREFETCH_DRAFT_H
#define ANNOT_OPTIMIZE_PREFETCH_DRAFT_H

#include "optimize/guard/builder.h"
#include "optimize/prefetch/loop.h"

namespace annot::prefetch
{

/* An address as the sum of a value of sizetype and a constant.  */
struct address
{
  tree varying;
  HOST_WIDE_INT constant_bytes;

  bool
  operator== (const address &other) const
  {
    return varying == other.varying && constant_bytes == other.constant_bytes;
  }
};

/* What STMT costs, as part of a look-ahead.  */
unsigned instructions_for (gimple *stmt);

/* Whether draft::compute may alter the divisor of WANTED.  */
bool is_inexact (const operation &wanted);

class draft final : public builder
{
public:
  explicit draft (class loop *loop);
  ~draft ();

  /* WANTED, made harmless for any values: it wraps round, and a divisor under
     one becomes one.  Fails if it may raise a floating-point exception.  */
  tree compute (operation wanted);

  /* CALL again with ARGUMENTS, if it is a plain function of integers, such
     as a byte swap.  */
  tree recall (gcall *call, const trees &arguments);

  /* A && B, for flags.  */
  tree both (tree a, tree b);

  /* VALUE + TIMES * STEP, in the type of VALUE.  */
  tree advance (tree value, tree step, unsigned times);

  address add (tree base, tree offset, HOST_WIDE_INT constant_bytes);
  tree sum (address where);

  /* A copy of VALUE that is made after STMT, so that all its uses come there
   * too. */
  tree after (gimple *stmt, tree value);

  /* Whether VALUE is computed by the time that the first unmapper (loop.h)
     after STMT runs.  */
  bool is_ready_before_unmapping (tree value, gimple *stmt);

  /* Whether VALUE is computed by the time that STMT has run.  */
  bool is_ready (tree value, gimple *stmt);

  /* A statement that does nothing, just before LOOP is entered; or null.  */
  gimple *entrance (class loop *loop);

  /* Read TYPE at the integer WHERE.  That must be readable whatever the
     optimisers do, so a choice of addresses has to be made by a guard.  */
  tree load (tree type, tree where);

  /* Write VALUE to the look-ahead's own memory at the integer WHERE, if READER
     comes to be needed.  */
  bool store (tree where, tree value, tree reader);

  /* A new variable of the loop, which starts as FIRST.  After a call of assign,
     each iteration that computes NEXT leaves that in the variable.  */
  tree variable (tree first);
  void assign (tree variable, tree next);

  /* Prefetch WHERE for ACCESS.  False on failure, or if its line is
     probably being prefetched already.  */
  bool prefetch (address where, gimple *access);

  /* Have VALUE, a result of this draft, stay when the draft ends.  The second
     function says whether VALUE would stay if the draft ended now.  */
  void keep (tree value);
  bool keeps (tree value) const;

  /* The instructions that VALUES add to an iteration, with its share of those
     that come before the loop.  */
  unsigned cost (const trees &values) const;

private:
  bool place (gimple_seq statements, const trees &operands) override;
  gimple *last_of (const trees &operands, gimple *last);
  bool insert (gimple_seq statements, const trees &operands,
               gimple *earliest = nullptr);
  tree value_leaving (basic_block bb, std::map<basic_block, tree> *known);
  tree bits_at (tree type, tree where);
  gphi *new_phi (tree type, basic_block bb);
  std::set<gimple *> needed_by (trees values) const;

  class loop *m_loop;
  std::vector<gimple *> m_statements;
  std::map<class loop *, gimple *> m_entrances;
  std::map<tree, tree> m_objects;
  std::map<gimple *, std::vector<gimple *>> m_stores; /* By reader.  */
  std::vector<address> m_prefetched;
  trees m_kept;
};

} // namespace annot::prefetch

#endif
