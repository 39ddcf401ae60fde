/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Give ids back to statements that the optimisers made without one.  */
#include "ids/recover.h"

#include "ids/references.h"
#include "ids/site.h"
#include "ids/stamp.h"
#include "ids/statements.h"
#include "passes.h"

namespace annot
{
namespace
{

void
exchange_marks (function *fn)
{
  for_each_statement (fn, [] (gimple *stmt) {
    if (stamp_owner (gimple_location (stmt)))
      mark_references (stmt);
    else if (location_t mark = reference_mark (stmt))
      gimple_set_location (stmt, mark);
  });
}

} // namespace

void
register_recovery_passes ()
{
  add_gimple_pass ("annot_before_lim", after ("laddress"), exchange_marks);
  add_gimple_pass ("annot_before_ivopts", before ("ivopts"), exchange_marks);
  add_gimple_pass ("annot_after_ivopts", after ("ivopts"), exchange_marks);
  add_gimple_pass ("annot_recover", before ("optimized"), exchange_marks);
}

} // namespace annot
