/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Adding a plain function to GCC's pipeline of passes.

     add_rtl_pass ("annot_probe", before ("final"), probe_function);

   The name also names the pass's file under -fdump-tree-all or -fdump-rtl-all.
   Call these from plugin_init only.  */
#ifndef ANNOT_PASSES_H
#define ANNOT_PASSES_H

#include "gcc-api.h"

namespace annot
{

/* A place beside the first instance of another pass of the same kind.  The
   pass added last is nearest to it.  */
struct anchor
{
  const char *pass;
  pass_positioning_ops side;
};

inline anchor
before (const char *pass)
{
  return { pass, PASS_POS_INSERT_BEFORE };
}

inline anchor
after (const char *pass)
{
  return { pass, PASS_POS_INSERT_AFTER };
}

/* Run BODY on each function.  */
void add_gimple_pass (const char *name, anchor where,
                      void (*body) (function *));
void add_rtl_pass (const char *name, anchor where, void (*body) (function *));

/* Run BODY on each function as soon as it has a control-flow graph, ahead of
   the passes of other plugins, whichever was loaded first.  For one use.  */
void add_first_gimple_pass (const char *name, void (*body) (function *));

/* Run BODY once, among the passes over the whole unit that precede the
   writing of LTO bytecode.  */
void add_unit_pass (const char *name, anchor where, void (*body) ());

/* Call BODY at each EVENT, such as PLUGIN_FINISH_UNIT.  */
void on_event (plugin_event event, void (*body) ());

/* Call BODY if the unit was compiled, once all plugins have finished it.  */
void after_unit (void (*body) ());

} // namespace annot

#endif
