/* SPDX-License-Identifier: GPL-3.0-or-later */
/* For sampling: a second copy of a function's code, which alone gets probes.
   See twin.cc.  */
#ifndef ANNOT_TWIN_H
#define ANNOT_TWIN_H

#include "probe/code.h"

namespace annot
{

/* Give the current function its twin.  CODE has its blocks.  */
void make_twin (const code &);

/* Whether the current function has a twin.  */
bool has_twin ();

/* Whether INSN belongs to the twin or to a crossing, and not to the
   program.  */
bool is_for_sampling (const rtx_insn *insn);

/* Put the probes of CODE in the twin, and write the crossings.  */
void probe_twin (code &);

/* Once all text is in place, make the twin fit to be printed.  */
void finish_twin ();

} // namespace annot

#endif
