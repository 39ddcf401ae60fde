/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Naming functions, and tracing clones back to them.  */
#ifndef ANNOT_ORIGIN_H
#define ANNOT_ORIGIN_H

#include "ids/ids.h"

namespace annot
{

/* Make the origin for DECL, which has FINGERPRINT and SHAPE.  */
const origin *make_origin (tree decl, uint64_t fingerprint,
                           const std::string &shape);

/* Have origin_of answer FUNCTION for DECL and for its future clones.  */
void set_origin (tree decl, const origin *function);

} // namespace annot

#endif
