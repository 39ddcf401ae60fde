/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What insns.cc tells the rest of this folder, beyond isa.h.  */
#ifndef ANNOT_INSNS_H
#define ANNOT_INSNS_H

#include "gcc-api.h"

namespace annot
{
namespace isa
{

/* Whether INSN marks a place to land on or to patch, so that no probe may
   come before it.  */
bool must_come_first (rtx_insn *insn);

/* The operand that says where the call or indirect jump INSN goes.  */
rtx branch_target (const rtx_insn *insn);

} // namespace isa
} // namespace annot

#endif
