/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Code that is being added to a loop, and may yet be dropped.

   Each statement goes in just after the last of its operands, so a look-ahead
   runs alongside the code that it imitates and adds no branch.  One that was
   made before is used again, so equal values are the same tree.  When the
   draft ends, all that no prefetch needs is taken out.

   A null tree stands for failure, and any null operand gives a null result.
   So do operands that are never there together, as in two arms of a branch.  */
#ifndef ANNOT_OPTIMIZE_PREFETCH_DRAFT_H
#define ANNOT_OPTIMIZE_PREFETCH_DRAFT_H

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

/* Whether CODE, with a result of TYPE, may raise a floating-point exception
   for some values of the type of its first OPERAND.  */
bool may_raise (tree_code code, tree type, tree operand);

/* Whether draft::compute may alter the divisor of this operation.  */
bool is_inexact (tree_code code, const trees &operands);

class draft
{
public:
  explicit draft (class loop *loop);
  draft (const draft &) = delete;
  ~draft ();

  /* The operation as it stands.  */
  tree build (tree_code code, tree type, const trees &operands);

  /* Likewise, but harmless for any values: it wraps round, and a divisor
     under one becomes one.  Fails if that cannot be arranged.  */
  tree compute (tree_code code, tree type, trees operands);

  /* CALL again with ARGUMENTS, if it is a plain function of integers, such
     as a byte swap.  */
  tree recall (gcall *call, const trees &arguments);

  tree convert (tree type, tree value);

  /* VALUE + TIMES * STEP, in the type of VALUE.  */
  tree advance (tree value, tree step, unsigned times);

  address add (tree base, tree offset, HOST_WIDE_INT constant_bytes);
  tree sum (address where);

  /* VALUE, under a name that exists only once STMT has run.  */
  tree after (gimple *stmt, tree value);

  /* Whether VALUE is there before any break has run since STMT.  */
  bool follows_quietly (tree value, gimple *stmt);

  /* Whether VALUE is there when STMT has run.  */
  bool is_ready (tree value, gimple *stmt);

  /* A statement that does nothing, just before LOOP is entered; or null.  */
  gimple *entrance (class loop *loop);

  /* Read TYPE at the integer WHERE, which the caller knows to be safe.  */
  tree load (tree type, tree where);

  /* Write VALUE to the look-ahead's own memory at the integer WHERE, if READER
     comes to be needed.  */
  bool store (tree where, tree value, tree reader);

  /* A variable that starts the loop as FIRST.  It stays so, until told what it
     becomes in the iterations that compute NEXT.  */
  tree variable (tree first);
  void assign (tree variable, tree next);

  /* Prefetch WHERE for ACCESS.  False on failure, or if its line is
     probably being prefetched already.  */
  bool prefetch (address where, gimple *access);

  /* Have VALUE, a result of this draft, stay when the draft ends; and whether
     it will, as things stand.  */
  void keep (tree value);
  bool keeps (tree value) const;

  /* The instructions that VALUES add to an iteration.  */
  unsigned cost (const trees &values) const;

private:
  gimple *last_of (const trees &operands, gimple *last);
  bool insert (gimple_seq statements, const trees &operands,
               gimple *earliest = nullptr);
  tree value_leaving (basic_block bb, std::map<basic_block, tree> *known);
  tree memory_at (tree type, tree where);
  gphi *new_phi (tree type, basic_block bb);
  std::set<gimple *> needed_by (trees values) const;

  class loop *m_loop;
  std::vector<gimple *> m_statements;
  std::map<std::tuple<tree_code, tree, trees>, tree> m_results;
  std::map<class loop *, gimple *> m_entrances;
  std::map<tree, tree> m_objects;
  std::map<tree, std::vector<gimple *>> m_stores; /* By reader.  */
  std::vector<address> m_prefetched;
  trees m_kept;
};

} // namespace annot::prefetch

#endif
