/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What GCC itself knows of the code, as attributes.  */
#ifndef ANNOT_ESTIMATES_H
#define ANNOT_ESTIMATES_H

namespace annot
{

/* Add the passes that set the attributes whose names start with "gcc_".  */
void register_estimates ();

} // namespace annot

#endif
