/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Telling make what else an object depends on.  */
#ifndef ANNOT_DEPEND_H
#define ANNOT_DEPEND_H

namespace annot
{

/* List FILE in the output of -MD and its kin, if there is to be any.  Call
   this from plugin_init.  */
void register_dependency (const char *file);

} // namespace annot

#endif
