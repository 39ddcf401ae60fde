/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Places in the source, as annotation files spell them.  */

#include "ids/position.h"

#include "core/path.h"

namespace annot
{
namespace
{

std::string
simplified (std::string path)
{
  annot_simplify_path (&path[0]);
  path.resize (strlen (path.c_str ()));
  return path;
}

} // namespace

const char *
intern (const std::string &text)
{
  static std::set<std::string> texts;
  return texts.insert (text).first->c_str ();
}

const char *
path_of (const char *file)
{
  /* A prefix map may name the file as it was given or by its full path.  */
  std::string path = remap_debug_filename (file);
  if (!IS_ABSOLUTE_PATH (file) && !IS_ABSOLUTE_PATH (path.c_str ()))
    {
      std::string full = simplified (get_src_pwd () + ("/" + path));
      path = remap_debug_filename (full.c_str ());
    }
  return intern (simplified (path));
}

position
position_of (location_t location)
{
  expanded_location place = expand_location (location);
  if (LOCATION_LOCUS (location) <= BUILTINS_LOCATION || !place.file)
    return { "", "", 0, 0 };

  /* GCC keeps its names of files for good, so their addresses are keys.  */
  static std::map<const char *, position> files;
  position &file = files[place.file];
  if (!file.file)
    file = { intern (remap_debug_filename (place.file)), path_of (place.file),
             0, 0 };
  return { file.file, file.path, static_cast<unsigned> (place.line),
           static_cast<unsigned> (place.column) };
}

} // namespace annot
