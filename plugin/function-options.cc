/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Changing GCC's options once the source has been parsed.  */

#include "function-options.h"

#include "gcc-api.h"

namespace annot
{
namespace
{

/* In place, since GCC takes sets that differ only in debug options for one. */
void
change_saved (tree saved, void (*change) ())
{
  cl_optimization *options = TREE_OPTIMIZATION (saved);
  cl_optimization_restore (&global_options, &global_options_set, options);
  change ();
  cl_optimization_save (options, &global_options, &global_options_set);
  optimization_current_node = saved;
}

} // namespace

void
change_options (void (*change) ())
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
  if (tree own = DECL_FUNCTION_SPECIFIC_OPTIMIZATION (node->decl))
    change_saved (own, change);
  change_saved (optimization_default_node, change);
}

} // namespace annot
