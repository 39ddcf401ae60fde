/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Making sure that code compiled with -flto and mode=probe gets its probes.  */
#ifndef ANNOT_LINK_GUARD_H
#define ANNOT_LINK_GUARD_H

namespace annot
{

/* Have this unit's LTO bytecode fail any link that does not call this too.  */
void register_link_guard ();

} // namespace annot

#endif
