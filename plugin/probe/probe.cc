/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Probe the code that GCC is about to output.

     before                      after
       add (%rdi), %eax            is (%rdi) in the newest line of its set?
       cmp %esi, %eax                if not, append it to the data stream
       jl .L3                      add (%rdi), %eax
                                   cmp %esi, %eax
                                   append the outcome to the control stream
                                   jl .L3

   This runs just before "final", so what is measured is the code that would
   ship, with its spills, its conditional moves and its vector accesses.  The
   probes are text that GCC does not look into.  They use only registers that
   are free or that they save, and change no decision of the compiler's.

   Left alone:
     - functions with the attribute naked or no_profile_instrument_function;
     - ifunc resolvers and what they call, which run before libprof can.  */

#include "probe/probe.h"

#include "base/passes.h"
#include "probe/code.h"
#include "probe/data.h"
#include "probe/emit.h"
#include "probe/isa.h"
#include "probe/twin.h"

#include "varasm.h"

#include <dlfcn.h>

namespace annot
{

namespace
{

/* The function on its way through "final".  */
code current;

bool unit_has_probes;

/* The DECL_UIDs of the functions that may run while the program is being
   relocated.  */
std::set<unsigned> early_functions;

void
add_early (cgraph_node *node)
{
  node = node->ultimate_alias_target ();
  if (!node->inlined_to
      && !early_functions.insert (DECL_UID (node->decl)).second)
    return;
  for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
    add_early (edge->callee);
}

bool
is_early (const cgraph_node *node)
{
  return early_functions.count (
      DECL_UID ((node->inlined_to ? node->inlined_to : node)->decl));
}

/* Say so if the program proper also calls NODE, which will have no probes.  */
void
report_lost_calls (const cgraph_node *node)
{
  for (cgraph_edge *edge = node->callers; edge; edge = edge->next_caller)
    if (!is_early (edge->caller))
      return inform (DECL_SOURCE_LOCATION (node->decl),
                     "%qD is not probed, since an %<ifunc%> resolver calls it",
                     node->decl);
}

void
find_early_functions ()
{
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
  if (node->ifunc_resolver && node->alias && node->analyzed)
    add_early (node->get_alias_target ());
  FOR_EACH_DEFINED_FUNCTION (node)
  if (is_early (node))
    report_lost_calls (node);
}

bool
is_left_alone (tree decl)
{
  return early_functions.count (DECL_UID (decl))
         || lookup_attribute ("naked", DECL_ATTRIBUTES (decl))
         || lookup_attribute ("no_profile_instrument_function",
                              DECL_ATTRIBUTES (decl));
}

/* Put the probes of B in the instruction stream, with the labels that measure
   what lies between them.  */
void
insert_probes (block &b)
{
  if (!b.heads.empty ())
    insert_before (b.probes_ahead, b.heads.front ());

  assembly text = b.heads.empty () ? b.probes_ahead : assembly ();
  for (instruction &i : b.instructions)
    {
      i.start = new_label ();
      i.end = new_label ();
      bool measured = !is_relaxed (i);
      text.add (i.probes);
      if (measured)
        text.define (i.start);
      insert_before (text, i.insn);
      text = assembly ();
      if (measured)
        text.define (i.end);
    }
  text.add (b.probes_after);
  insert_after (text, b.instructions.empty () ? b.heads.back ()
                                              : b.instructions.back ().insn);
}

/* Put labels at both ends of P, which is the part numbered INDEX.  */
void
label_ends (part &p, unsigned index)
{
  assembly start, end;
  start.define (p.probed_start = new_label ());
  end.define (p.probed_end = new_label ());
  insert_before (start, start_of_part (index));
  insert_after (end, end_of_part (index));
}

/* Start CURRENT afresh, and return whether FN is to have probes.  */
bool
find_code (function *fn)
{
  current = code ();
  if (!seen_error () && !is_left_alone (fn->decl))
    find_blocks (current);
  return !current.blocks.empty ();
}

void
copy_function (function *fn)
{
  if (find_code (fn))
    make_twin (current);
}

void
probe_function (function *fn)
{
  if (!find_code (fn))
    return;
  find_accesses (current);
  find_predicates (current);
  find_allocators (current);
  find_owners (current);
  find_marks (current);

  current.frame_bytes = isa::frame_bytes ();
  current.ids = new_label ();
  place_probes (current);
  if (has_twin ())
    probe_twin (current);
  for (block &b : current.blocks)
    insert_probes (b);
  for (unsigned index = 0; index < current.parts.size (); index++)
    label_ends (current.parts[index], index);
  if (has_twin ())
    finish_twin ();
}

/* Where libprof is, in the tree that this plugin was loaded from.  */
std::string
runtime_path ()
{
  Dl_info plugin;
  dladdr (&current, &plugin);
  char *path = lrealpath (plugin.dli_fname);
  std::string folder (path, lbasename (path) - path);
  free (path);
  return folder + "../../libprof.so";
}

void
describe_function (function *)
{
  if (current.blocks.empty ())
    return;
  if (!unit_has_probes)
    isa::output_start (runtime_path ().c_str ());
  output_shadow (current);
  output_tables (current);
  unit_has_probes = true;
}

void
finish_unit ()
{
  if (unit_has_probes)
    finish_shadows ();
}

} // namespace

bool
is_probed_here (tree decl)
{
  return !DECL_EXTERNAL (decl) && decl_binds_to_current_def_p (decl)
         && !is_left_alone (decl);
}

void
register_probe_passes (bool sample)
{
  register_link_guard ();
  on_event (PLUGIN_START_UNIT, isa::check_options);
  on_event (PLUGIN_ALL_IPA_PASSES_END, find_early_functions);
  register_data_labels ();
  add_gimple_pass ("*annot_divisions", before ("optimized"),
                   locate_joined_divisions);
  add_rtl_pass ("*annot_liveness", before ("*free_cfg"), isa::record_liveness);
  add_rtl_pass ("*annot_loops", before ("*free_cfg"), record_loops);
  if (sample)
    add_rtl_pass ("annot_twin", before ("eh_ranges"), copy_function);
  add_rtl_pass ("annot_probe", before ("final"), probe_function);
  add_rtl_pass ("*annot_tables", after ("final"), describe_function);
  on_event (PLUGIN_FINISH_UNIT, finish_unit);
}

} // namespace annot
