/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which statements get ids.  */
#ifndef ANNOT_STATEMENTS_H
#define ANNOT_STATEMENTS_H

#include "gcc-api.h"

namespace annot
{

/* Call VISIT on each statement of BB that does something.  The others come
   and go with -g and the level of optimisation.  */
template <typename Visitor>
void
for_each_statement (basic_block bb, Visitor visit)
{
  for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
       gsi_next (&at))
    {
      gimple *stmt = gsi_stmt (at);
      auto code = gimple_code (stmt);
      if (code != GIMPLE_DEBUG && code != GIMPLE_LABEL && code != GIMPLE_NOP
          && code != GIMPLE_PREDICT && !gimple_clobber_p (stmt))
        visit (stmt);
    }
}

/* Likewise for the whole of FN, block by block.  */
template <typename Visitor>
void
for_each_statement (function *fn, Visitor visit)
{
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
  for_each_statement (bb, visit);
}

} // namespace annot

#endif
