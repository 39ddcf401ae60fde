/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turning predictable conditional moves back into branches.  */
#ifndef ANNOT_OPTIMIZE_BRANCHLESS_RESTORE_H
#define ANNOT_OPTIMIZE_BRANCHLESS_RESTORE_H

#include "gcc-api.h"

namespace annot::branchless
{

/* Do so wherever it pays in FN, and return whether it did anywhere.  Virtual
   operands are left as they were.  */
bool restore_branches (function *fn);

} // namespace annot::branchless

#endif
