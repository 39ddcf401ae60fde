/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Promoting indirect calls.  */
#ifndef ANNOT_COUNTS_PROMOTE_H
#define ANNOT_COUNTS_PROMOTE_H

#include "optimize/counts/copies.h"

namespace annot
{

class call_promoter
{
public:
  /* Learn the names of the unit's functions.  */
  explicit call_promoter (unit_counts &counts);

  /* Promote the calls of the current function, which has its counts.  Its SSA
     form and its call-graph edges are left out of date.  */
  void promote_calls ();

private:
  void consider (gcall *);

  unit_counts &m_counts;
  std::map<std::string, cgraph_node *> m_functions;
};

} // namespace annot

#endif
