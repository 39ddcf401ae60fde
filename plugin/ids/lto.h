/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Carrying statement ids through link-time optimisation.  */
#ifndef ANNOT_LTO_H
#define ANNOT_LTO_H

namespace annot
{

/* Under -flto, save the ids with the bytecode; in lto1, restore them.  */
void register_lto_passes ();

} // namespace annot

#endif
