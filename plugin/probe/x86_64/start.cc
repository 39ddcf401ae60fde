/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Copying libprof's x86_64/start.S into each probed object.  */

#include "probe/isa.h"

asm(".pushsection .rodata\n"
    "annot_start_text: .incbin \"start.s\"\n"
    ".byte 0\n"
    ".popsection");
extern "C" __attribute__ ((visibility ("hidden")))
const char annot_start_text[];

namespace annot
{
namespace isa
{

void
output_start (const char *runtime_path)
{
  assembly text;
  text.add (".pushsection annot_module,\"aG\",@progbits,__annot_enter,comdat");
  text.define (".Lannot_runtime");
  text.add (".string %s", quoted (runtime_path).c_str ());
  text.add ("%s", annot_start_text);
  text.add (".popsection");
  in_own_syntax (text).output ();
}

} // namespace isa
} // namespace annot
