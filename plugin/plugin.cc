/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plugin's entry: check the compiler and the arguments, then add the
   passes that they ask for.  */

#include "gcc-api.h"

#include "arguments.h"
#include "attach/attach.h"
#include "attach/dump.h"
#include "ids/ids.h"
#include "link-guard.h"
#include "probe/probe.h"

/* GCC loads only plugins that define this.  */
int plugin_is_GPL_compatible;

namespace
{

/* GCC's own check also compares how the compiler was configured, and so
   refuses builds of one release that differ in nothing that matters here.  */
bool
check_compiler (const plugin_name_args &plugin,
                const plugin_gcc_version &compiler)
{
  if (strcmp (compiler.basever, gcc_version.basever) == 0)
    return true;
  error ("%s was built for GCC %s, but this is GCC %s; build annot for this "
         "compiler with %<make GCC=COMPILER%>",
         plugin.full_name, gcc_version.basever, compiler.basever);
  return false;
}

bool
parse_arguments (const plugin_name_args &plugin, annot_arguments *arguments,
                 annot_error *problem)
{
  for (int i = 0; i < plugin.argc; i++)
    if (!annot_arguments_add (arguments, plugin.argv[i].key,
                              plugin.argv[i].value, problem))
      return false;
  return annot_arguments_check (arguments, problem);
}

} // namespace

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *compiler)
{
  if (!check_compiler (*plugin, *compiler))
    return 1;

  static plugin_info info
      = { ANNOT_VERSION,
          "mode=probe|insert file=FILE optimize=none dump=FILE" };
  register_callback (plugin->base_name, PLUGIN_INFO, nullptr, &info);

  annot_arguments arguments = {};
  annot_error problem;
  if (!parse_arguments (*plugin, &arguments, &problem))
    {
      error ("%s", problem.message);
      return 1;
    }

  annot::register_id_passes (arguments.probe);
  if (arguments.insert)
    annot::register_insertion (arguments.file);
  if (arguments.dump)
    annot::register_dump (arguments.dump);
  if (arguments.probe)
    {
      annot::register_link_guard ();
      annot::register_probe_passes ();
    }
  return 0;
}
