/* SPDX-License-Identifier: GPL-3.0-or-later */
/* mode=insert: the attributes that an annotation file gives to the code
   being compiled.

   They hang on ids, not on GCC's statements, so any pass may ask for them:

     if (const site *load = site_at (gimple_location (stmt)))
       misses = annot_attrs_number (&attributes_of (load), ANNOT_LEVEL_OP,
                                    load->stmt->op, ANNOT_KEY_D1_MISSES);  */
#ifndef ANNOT_ATTACH_H
#define ANNOT_ATTACH_H

#include "ids/ids.h"

extern "C"
{
#include "core/lookup.h"
}

namespace annot
{

/* Read the annotation file FILE when the unit starts, and warn of functions
   that have changed since.  Without this, nothing has attributes.  */
void register_insertion (const char *file);

/* Whether the file describes FUNCTION.  Unless it is ANNOT_MATCHED, the
   function has no attributes.  */
annot_match match_of (const origin *function);

/* The attributes of FUNCTION itself (ID is 0), or of one of its blocks or
   statements.  For a copy inlined through CALLER, they are those of the
   copies in the file that share most of its calls; if none shares any, or
   CALLER is null, they are summed over all.  The list lasts until the next
   call.  */
const annot_attrs &attributes_of (const origin *function, annot_level level,
                                  unsigned id, const site *caller = nullptr);

/* Likewise for the statement at PLACE.  */
inline const annot_attrs &
attributes_of (const site *place)
{
  return attributes_of (place->stmt->function, ANNOT_LEVEL_OP, place->stmt->op,
                        place->caller);
}

} // namespace annot

#endif
