/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Making sites.  */
#ifndef ANNOT_SITE_H
#define ANNOT_SITE_H

#include "ids/ids.h"

namespace annot
{

/* The one site for STMT inlined through CALLER, which may be null.  Inside
   an inlined wrapper, that is CALLER itself.  */
const site *make_site (const statement *stmt, const site *caller);

/* The site of STMT, which may be null, or null.  */
inline const site *
site_of (const gimple *stmt)
{
  return stmt ? site_at (gimple_location (stmt)) : nullptr;
}

} // namespace annot

#endif
