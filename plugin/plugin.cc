/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The plugin's entry: check the compiler and the arguments, then add the
   passes that they ask for.  */

#include "base/gcc-api.h"

#include "attach/attach.h"
#include "attach/insert.h"
#include "attach/modes.h"
#include "ids/allocators.h"
#include "ids/ids.h"
#include "optimize/branchless/branchless.h"
#include "optimize/common/pitfalls.h"
#include "optimize/common/profile.h"
#include "optimize/common/remarks.h"
#include "optimize/counts/counts.h"
#include "optimize/counts/options.h"
#include "optimize/guard/barrier.h"
#include "optimize/inline/inline.h"
#include "optimize/prefetch/calls.h"
#include "optimize/prefetch/prefetch.h"
#include "probe/probe.h"
#include "trees/trees.h"

extern "C"
{
#include "arguments.h"
#include "imports.h"
#include "support/cksum.h"
}

/* GCC loads only plugins that define this.  */
int plugin_is_GPL_compatible;

namespace
{

/* gcc-VERSION-TARGET-CHECKSUM, as the plugin's folder is named.  */
const char *const built_for = ANNOT_GCC_NAME;

/* Two builds of one release differ in their target, options and patches, and so
   in the layout of GCC's structures.  plugin_default_version_check would take
   the configuration from the headers, and conda's misstate it.  The Makefile
   has asked the compiler instead.  */
bool
is_our_build (const plugin_gcc_version &compiler)
{
  return strcmp (compiler.datestamp, gcc_version.datestamp) == 0
         && strcmp (compiler.revision, gcc_version.revision) == 0
         && std::to_string (annot_cksum (compiler.configuration_arguments))
                == strrchr (built_for, '-') + 1;
}

bool
check_compiler (const plugin_name_args &plugin,
                const plugin_gcc_version &compiler)
{
  if (strcmp (compiler.basever, gcc_version.basever) != 0)
    error ("%s was built for GCC %s, but this is GCC %s; build annot for this "
           "compiler with %<make GCC=COMPILER%>",
           plugin.full_name, gcc_version.basever, compiler.basever);
  else if (!is_our_build (compiler))
    error ("%s was built for another build or target of GCC %s, %s; build "
           "annot for this compiler with %<make GCC=COMPILER%>",
           plugin.full_name, gcc_version.basever, built_for);
  else if (const char *symbol = annot_missing_import ())
    error (
        "%s needs the symbol %qs, which this build of GCC lacks; build annot "
        "for this compiler with %<make GCC=COMPILER%>",
        plugin.full_name, symbol);
  else
    return true;
  return false;
}

/* GCC's own copy of a value lacks its last character for each "=" that it has,
   so this reads the command line.  */
bool
parse_arguments (const plugin_name_args &plugin, annot_arguments *arguments,
                 annot_error *problem)
{
  std::string prefix = std::string (plugin.base_name) + "-";
  const plugin_argument *next = plugin.argv;
  for (unsigned i = 0; i < save_decoded_options_count; i++)
    {
      const cl_decoded_option &option = save_decoded_options[i];
      if (option.opt_index != OPT_fplugin_arg_
          || strncmp (option.arg, prefix.c_str (), prefix.size ()) != 0)
        continue;
      const char *equals = strchr (option.arg, '=');
      if (!annot_arguments_add (arguments, next++->key,
                                equals ? equals + 1 : nullptr, problem))
        return false;
    }
  return annot_arguments_check (arguments, problem);
}

void
register_extraction (const annot_arguments &arguments)
{
  /* Unless they are asked for, what is inserted comes out as it went in.  */
  bool chooses = arguments.list_option && !arguments.strip;
  if (!arguments.insert || (chooses && arguments.lists_estimates))
    annot::register_estimates ();
  annot::register_extraction (arguments.output, arguments.listed,
                              chooses ? ANNOT_EXTRACT : ANNOT_STRIP);
}

void
register_attribute_modes (const annot_arguments &arguments)
{
  if (arguments.insert)
    annot::register_insertion (arguments.file);
  if (arguments.insert && !arguments.hides_file)
    annot::register_dependency (arguments.file);
  if (arguments.inline_script)
    annot::register_dependency (arguments.inline_script);
  if (arguments.insert && arguments.stale != ANNOT_STALE_IGNORE)
    annot::register_stale_report (arguments.file,
                                  arguments.stale == ANNOT_STALE_ERROR);
  if (arguments.fit)
    annot::register_fit_log (arguments.fit);
  if (arguments.strip)
    annot::strip_attributes (arguments.listed);
  if (arguments.extract)
    register_extraction (arguments);
  if (arguments.dump)
    annot::register_dump (arguments.dump);
}

/* If not, the object file has to stay the same to the byte.  */
bool
changes_code (const annot_arguments &arguments)
{
  return arguments.probe
         || (arguments.insert
             && std::count (arguments.optimizes,
                            arguments.optimizes + ANNOT_N_PASSES, true));
}

void
register_optimizations (const annot_arguments &arguments)
{
  for (int pass = 0; pass < ANNOT_N_PASSES; pass++)
    if (arguments.optimizes[pass])
      annot::enable (annot_pass (pass));
  if (arguments.decisions)
    annot::log_decisions (arguments.decisions);
  if (arguments.optimizes[ANNOT_PASS_BRANCHLESS])
    annot::register_branchless (annot::will_prefetch);
  annot::register_prefetch ();
  annot::register_barrier_pass ();
  if (arguments.optimizes[ANNOT_PASS_INLINE])
    annot::register_inline (arguments.inline_script,
                            { annot::hides_misses, annot::have_like_options });
  if (arguments.optimizes[ANNOT_PASS_COUNTS])
    annot::register_counts ();
  annot::avoid_pitfalls (arguments.inline_script != nullptr);
}

} // namespace

int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *compiler)
{
  if (!check_compiler (*plugin, *compiler))
    return 1;

  static plugin_info info = { ANNOT_VERSION, ANNOT_ARGUMENTS_HELP };
  register_callback (plugin->base_name, PLUGIN_INFO, nullptr, &info);

  annot_arguments arguments = annot_default_arguments (annot::lasting_arena ());
  annot_error problem;
  if (!parse_arguments (*plugin, &arguments, &problem))
    {
      error ("%s", problem.message);
      return 1;
    }

  annot::name_allocators (arguments.allocators);
  annot::register_id_passes (arguments.probe);
  if (changes_code (arguments))
    annot::locate_split_calls ();
  register_attribute_modes (arguments);
  if (arguments.insert)
    register_optimizations (arguments);
  annot::register_tree_attribute ();
  if (arguments.trees)
    annot::register_tree_passes ();
  if (arguments.probe)
    annot::register_probe_passes (arguments.sample);
  return 0;
}
