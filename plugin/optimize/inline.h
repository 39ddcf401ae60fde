/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Inlining by a caller-callee script.  */
#ifndef ANNOT_OPTIMIZE_INLINE_H
#define ANNOT_OPTIMIZE_INLINE_H

namespace annot
{

/* SCRIPT is its file, or null for the one that the call paths give.  */
void register_inline (const char *script);

} // namespace annot

#endif
