/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Giving ids back to statements that the optimisers made without one.  */
#ifndef ANNOT_RECOVER_H
#define ANNOT_RECOVER_H

namespace annot
{

/* Add the passes that do so.  They leave the code alone, but add to the
   debug information.  */
void register_recovery_passes ();

} // namespace annot

#endif
