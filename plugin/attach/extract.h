/* SPDX-License-Identifier: GPL-3.0-or-later */
/* mode=extract: write the attributes of the code to an annotation file.  */
#ifndef ANNOT_EXTRACT_H
#define ANNOT_EXTRACT_H

#include "attach/attach.h"

namespace annot
{

/* When the unit is finished, write to FILE, or for "-" to standard error, the
   attributes that MODE keeps of those in LISTED, and those that identify their
   functions.  */
void register_extraction (const char *file, const annot_selection &listed,
                          annot_select_mode mode);

} // namespace annot

#endif
