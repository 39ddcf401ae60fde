/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A plugin that sets attributes as early as it can, and prints what the loads
   have once inlining, cloning and unrolling are done.  */

#include "gcc-plugin.h"

#include "backend.h"
#include "tree.h"
#include "gimple.h"
#include "tree-pass.h"
#include "context.h"
#include "gimple-iterator.h"

#include <annot-plugin.h>

int plugin_is_GPL_compatible;

namespace
{

void
label (gimple *stmt)
{
  annot::attributes function = annot::on_function (current_function_decl);
  annot::attributes load = annot::on_statement (stmt);
  function.set_text ("owner", "two words");
  annot::on_block (gimple_bb (stmt)).set_real ("share", 0.5);
  load.set_integer ("early", load.integer ("early") - 7);

  if (load.set_integer ("", 1) || load.set_integer ("reads", -1)
      || load.set_text ("reads", "x") || load.set_integer ("file", 1)
      || load.set_real ("x", __builtin_inf ()) || load.set_text ("x", nullptr)
      || function.set_text ("fingerprint", "0"))
    fprintf (stderr, "a bad attribute was accepted\n");
}

void
print (gimple *stmt)
{
  annot::attributes load = annot::on_statement (stmt);
  fprintf (stderr, "%s: %s", function_name (cfun), load.function ());
  for (unsigned i = 0; const char *name = load.name (i); i++)
    fprintf (stderr, " %s=%ld", name, load.integer (name));
  fprintf (stderr, " %g %s\n", annot::on_block (gimple_bb (stmt)).real ("share"),
           annot::on_function (current_function_decl).text ("owner", "-"));
}

struct load_pass : gimple_opt_pass
{
  load_pass (const char *name, void (*visit) (gimple *))
      : gimple_opt_pass (
          { GIMPLE_PASS, name, OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0 }, g),
        m_visit (visit)
  {
  }

  unsigned
  execute (function *fn) override
  {
    basic_block bb;
    FOR_EACH_BB_FN (bb, fn)
      for (auto at = gsi_start_bb (bb); !gsi_end_p (at); gsi_next (&at))
        if (gimple_assign_load_p (gsi_stmt (at)))
          m_visit (gsi_stmt (at));
    return 0;
  }

  void (*m_visit) (gimple *);
};

} // namespace

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *)
{
  annot::connect (plugin->base_name);
  register_pass_info passes[] = {
    { new load_pass ("label", label), "cfg", 1, PASS_POS_INSERT_AFTER },
    { new load_pass ("print", print), "optimized", 1, PASS_POS_INSERT_BEFORE }
  };
  for (register_pass_info &pass : passes)
    register_pass (&pass);
  return 0;
}
