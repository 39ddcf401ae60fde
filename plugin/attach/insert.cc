/* SPDX-License-Identifier: GPL-3.0-or-later */
/* mode=insert: look up attributes in an annotation file.

   A function is read from the file when it is first asked about, which under
   -flto may be in another process than the one that numbered it.  So a unit
   pays for its own functions only.  */

#include "attach/insert.h"

#include "attach/samples.h"
#include "base/passes.h"

extern "C"
{
#include "format/regions.h"
}

namespace annot
{
namespace
{

const char *file_name;
annot_index *file_index;

void
open_file ()
{
  annot_error problem;
  file_index = annot_index_open (file_name, lasting_arena (), &problem);
  if (!file_index)
    reject_file (problem);
}

annot_function
read_function (const origin *function)
{
  annot_definition definition = definition_of (function);
  annot_function found;
  annot_error problem;
  if (!annot_lookup_function (&blocks_named (function->name), &definition,
                              &found, &problem))
    reject_file (problem);
  return found;
}

annot_profile
read_all ()
{
  annot_error problem;
  const annot_profile *whole = annot_index_whole (file_index, &problem);
  if (!whole)
    reject_file (problem);
  annot_profile blocks = *whole;
  if (!annot_join_regions (&blocks, &problem))
    reject_file (problem);
  return blocks;
}

/* Replace those in TO.  They share their strings with FROM.  */
void
copy_attributes (annot_attrs *to, const annot_attrs &from)
{
  to->count = 0;
  if (annot_attrs_reserve (to, from.count))
    to->count = std::copy_n (from.items, from.count, to->items) - to->items;
}

/* The copies in the profile that an inlined copy takes its attributes from.  A
   small function may have thousands, and wherever it did not run they all
   count.  So the sums are kept, and shared by all who have the same copies.  */
struct nearest_copies
{
  annot_function function;
  /* By level, id and takes_only_measures.  */
  std::map<std::tuple<annot_level, unsigned, bool>, annot_attrs> sums;
};

nearest_copies &
find_nearest (const origin *function, const site *caller)
{
  std::vector<annot_call> calls;
  std::vector<const statement *> path;
  for (; caller; caller = caller->caller)
    {
      calls.push_back ({ &look_up (caller->stmt->function), caller->stmt->op });
      path.push_back (caller->stmt);
    }
  const annot_function &all = look_up (function);
  path.resize (annot_lookup_depth (&all, calls.data (), calls.size ()));

  static std::map<std::pair<const origin *, decltype (path)>, nearest_copies>
      by_path;
  auto [entry, is_new] = by_path.try_emplace ({ function, path });
  if (is_new)
    {
      entry->second.function = all;
      annot_lookup_narrow (&entry->second.function, calls.data (), path.size (),
                           lasting_arena ());
    }
  return entry->second;
}

const annot_attrs &
sum_for (const subject &about, bool only_measures)
{
  static std::map<std::pair<const origin *, const site *>, nearest_copies *>
      by_caller;
  nearest_copies *&nearest = by_caller[{ about.function, about.caller }];
  if (!nearest)
    nearest = &find_nearest (about.function, about.caller);

  auto [entry, is_new] = nearest->sums.try_emplace (
      { about.level, about.id, only_measures }, no_attributes ());
  if (!is_new)
    return entry->second;

  /* This grows to hold every copy's attributes, and the sum is far shorter.  */
  static annot_attrs parts = no_attributes ();
  parts.takes_only_measures = only_measures;
  annot_error problem;
  if (!annot_lookup_attrs (&nearest->function, nullptr, 0, about.level,
                           about.id, &parts, &problem))
    reject_file (problem);
  copy_attributes (&entry->second, parts);
  return entry->second;
}

} // namespace

void
register_insertion (const char *file)
{
  file_name = file;
  on_event (PLUGIN_START_UNIT, open_file);
  register_samples ();
}

/* GCC's diagnostics can point only into its sources, so we write the position
   ourselves.  */
void
reject_file (const annot_error &problem, const char *file)
{
  std::string where = file ? file : file_name;
  if (problem.line != 0)
    where += ":" + std::to_string (problem.line);
  fnotice (stderr, "%s: error: %s\n", where.c_str (), problem.message);
  exit (FATAL_EXIT_CODE);
}

const annot_profile &
blocks_named (const char *name)
{
  static std::map<std::string, annot_profile> read;
  auto [entry, is_new] = read.try_emplace (name);
  annot_profile &blocks = entry->second;
  blocks.arena = lasting_arena ();
  annot_error problem;
  if (is_new && file_index
      && !(annot_index_read (file_index, name, &blocks, &problem)
           && annot_join_regions (&blocks, &problem)))
    reject_file (problem);
  return blocks;
}

const annot_profile &
all_blocks ()
{
  static const annot_profile blocks = read_all ();
  return blocks;
}

const annot_block *
inserted_header ()
{
  return file_index ? annot_index_header (file_index)->header : nullptr;
}

annot_definition
definition_of (const origin *function)
{
  return { function->name, function->where.path, function->fingerprint,
           function->shape };
}

const annot_function &
look_up (const origin *function)
{
  static std::map<const origin *, annot_function> functions;
  auto found = functions.find (function);
  if (found == functions.end ())
    found = functions.emplace (function, read_function (function)).first;
  return found->second;
}

void
find_inserted (const subject &about, annot_attrs *result)
{
  copy_attributes (result, sum_for (about, result->takes_only_measures));
  add_sampled (about, result);
}

} // namespace annot
