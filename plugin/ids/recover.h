/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Giving ids back to code that the optimisers made without one, where its
   origin is certain.  These passes leave the instructions alone, but add to
   the debug information.  */
#ifndef ANNOT_RECOVER_H
#define ANNOT_RECOVER_H

namespace annot
{

void register_access_recovery ();
void register_branch_recovery ();
void register_mark_recovery ();

} // namespace annot

#endif
