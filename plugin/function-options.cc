/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Changing GCC's options once the source has been parsed.  */

#include "function-options.h"

#include "gcc-api.h"

namespace annot
{
namespace
{

tree
changed (tree saved, void (*change) ())
{
  cl_optimization_restore (&global_options, &global_options_set,
                           TREE_OPTIMIZATION (saved));
  change ();
  return build_optimization_node (&global_options, &global_options_set);
}

} // namespace

void
change_options (void (*change) ())
{
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
  if (tree &own = DECL_FUNCTION_SPECIFIC_OPTIMIZATION (node->decl))
    own = changed (own, change);
  optimization_default_node = optimization_current_node
      = changed (optimization_default_node, change);
}

} // namespace annot
