/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pass that gives GCC the profile's counts.  */
#ifndef ANNOT_COUNTS_H
#define ANNOT_COUNTS_H

namespace annot
{

void register_counts ();

} // namespace annot

#endif
