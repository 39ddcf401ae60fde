/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Recognising repeated string instructions.  */
#ifndef ANNOT_REPEATS_H
#define ANNOT_REPEATS_H

#include "probe/code.h"

namespace annot
{
namespace isa
{

struct repeat
{
  annot_repeat kind;
  unsigned element_bytes; /* Zero for any other instruction.  */
};

repeat as_repeat (rtx_insn *insn);

} // namespace isa
} // namespace annot

#endif
