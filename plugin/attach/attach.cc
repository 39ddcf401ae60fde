/* SPDX-License-Identifier: GPL-3.0-or-later */
/* mode=insert: read an annotation file and look up attributes in it.

   Nothing in GCC's representation of the program changes.  A function is
   looked up when it is first asked about, which under -flto may be in another
   process than the one that numbered it.  */

#include "attach/attach.h"

#include "passes.h"

extern "C"
{
#include "core/reader.h"
}

namespace annot
{
namespace
{

const char *file_name;
annot_arena arena;
annot_profile profile;

/* Stop compiling.  GCC's diagnostics can point only into its sources, so we
   write the position ourselves.  */
[[noreturn]] void
reject_file (const annot_error &problem)
{
  std::string where = file_name;
  if (problem.line != 0)
    where += ":" + std::to_string (problem.line);
  fnotice (stderr, "%s: error: %s\n", where.c_str (), problem.message);
  exit (FATAL_EXIT_CODE);
}

void
read_file ()
{
  /* The whole-program stage of LTO compiles no function.  */
  if (flag_wpa)
    return;
  arena.get_chunk = xmalloc;
  profile.arena = &arena;
  annot_error problem;
  if (!annot_read_file (&profile, file_name, &problem))
    reject_file (problem);
}

const annot_function &
look_up (const origin *function)
{
  static std::map<const origin *, annot_function> functions;
  bool is_new = functions.count (function) == 0;
  annot_function &found = functions[function];
  annot_error problem;
  if (is_new && file_name
      && !annot_lookup_function (&profile, function->name, function->where.path,
                                 function->fingerprint, &found, &problem))
    reject_file (problem);
  return found;
}

void
warn_if_changed (const numbered_function &function)
{
  if (match_of (function.id) == ANNOT_CHANGED)
    warning_at (DECL_SOURCE_LOCATION (function.decl), OPT_Wmissing_profile,
                "%qD changed since it was profiled; profile it again",
                function.decl);
}

} // namespace

void
register_insertion (const char *file)
{
  file_name = file;
  on_event (PLUGIN_START_UNIT, read_file);
  observe_numbering (warn_if_changed);
}

annot_match
match_of (const origin *function)
{
  return look_up (function).match;
}

const annot_attrs &
attributes_of (const origin *function, annot_level level, unsigned id,
               const site *caller)
{
  static const annot_attrs none = {};
  const annot_function &found = look_up (function);
  if (found.match != ANNOT_MATCHED)
    return none;

  std::vector<annot_frame> frames;
  for (; caller; caller = caller->caller)
    frames.push_back ({ caller->stmt->function->name, caller->stmt->op });

  static annot_attrs result;
  result.arena = &arena;
  annot_error problem;
  if (!annot_lookup_attrs (&found, frames.data (), frames.size (), level, id,
                           &result, &problem))
    reject_file (problem);
  return result;
}

} // namespace annot
