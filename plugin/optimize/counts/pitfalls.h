/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeping GCC's passes from faults of their own that block counts lead to.  */
#ifndef ANNOT_OPTIMIZE_COUNTS_PITFALLS_H
#define ANNOT_OPTIMIZE_COUNTS_PITFALLS_H

namespace annot
{

void avoid_pitfalls ();

} // namespace annot

#endif
