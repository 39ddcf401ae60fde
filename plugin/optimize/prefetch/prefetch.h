/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The prefetch pass.  */
#ifndef ANNOT_OPTIMIZE_PREFETCH_H
#define ANNOT_OPTIMIZE_PREFETCH_H

namespace annot
{

void register_prefetch ();

} // namespace annot

#endif
