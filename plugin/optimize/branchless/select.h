/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Conditions as values, and the selects that choose by them.  */
#ifndef ANNOT_OPTIMIZE_BRANCHLESS_SELECT_H
#define ANNOT_OPTIMIZE_BRANCHLESS_SELECT_H

#include "gcc-api.h"

#include "gimple-fold.h"
#include "tree-dfa.h"
#include "tree-eh.h"

namespace annot::branchless
{

/* Holds when the boolean FLAG is true or, if IS_NEGATED, false.  A comparison
   of floating-point numbers has no opposite that traps alike.  */
struct condition
{
  tree flag;
  bool is_negated;

  condition
  operator!() const
  {
    return { flag, !is_negated };
  }

  bool
  operator== (const condition &other) const
  {
    return flag == other.flag && is_negated == other.is_negated;
  }
};

/* Whether values of TYPE can be compared and selected with no jump.  */
bool is_selectable (tree type);

/* The assignment that computes VALUE, or null.  */
gassign *definition_of (tree value);

struct comparison
{
  tree_code code;
  tree left, right;
};

/* What CHOICE goes by.  It is a branch, a COND_EXPR, a MIN_EXPR or a MAX_EXPR.
 */
comparison comparison_of (const gimple *choice);

bool has_operands_of (const comparison &a, const comparison &b);

/* Collects new statements, all at one location.  */
class builder
{
public:
  explicit builder (location_t location) : m_location (location) {}

  template <typename... Operands>
  tree
  build (tree_code code, tree type, Operands... operands)
  {
    return gimple_build (&m_code, m_location, code, type, operands...);
  }

  tree convert (tree type, tree value);

  /* The value of EXPR, which may be nested.  */
  tree evaluate (tree expr);

  /* A copy of VALUE of which the optimisers know nothing.  */
  tree hide (tree value);

  /* New names, for VALUE and for the result of TEST.  */
  tree copy (tree value);
  tree compare (const comparison &test);

  /* Give VALUE to NAME, which has lost its definition.  */
  void redefine (tree name, tree value);

  condition both (condition a, condition b);
  condition either (condition a, condition b);
  tree select (condition when, tree then, tree otherwise);

  /* Move what has been built to just before AT, which may be a block's end. */
  void insert_before (gimple_stmt_iterator *at);

private:
  tree flag_of (condition when);
  template <typename... Operands> tree assign (tree name, Operands... operands);

  gimple_seq m_code = nullptr;
  location_t m_location;
};

/* Delete the statement at AT, and step to the next.  */
void remove_statement (gimple_stmt_iterator *at);

/* Put the selects of FN in the forms that become conditional moves.  For the
   last moment, since the optimisers would undo it.  */
void lower_selects (function *fn);

} // namespace annot::branchless

#endif
