/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Branch-free code for choices that the predictor misses.  */
#ifndef ANNOT_OPTIMIZE_BRANCHLESS_BRANCHLESS_H
#define ANNOT_OPTIMIZE_BRANCHLESS_BRANCHLESS_H

namespace annot
{

void register_branchless ();

} // namespace annot

#endif
