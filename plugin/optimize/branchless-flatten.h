/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Making straight code of a region.  */
#ifndef ANNOT_OPTIMIZE_BRANCHLESS_FLATTEN_H
#define ANNOT_OPTIMIZE_BRANCHLESS_FLATTEN_H

#include "optimize/branchless-access.h"
#include "optimize/branchless-region.h"

namespace annot::branchless
{

/* Remove all the branches of CODE, which has no obstacle, but those to its
   exits.  Other regions may be found and flattened next, but before the pass
   ends, virtual operands and the control-flow graph have to be put right.  */
void flatten (const region &code, dummy_slots &slots);

} // namespace annot::branchless

#endif
