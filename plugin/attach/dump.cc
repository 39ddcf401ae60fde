/* SPDX-License-Identifier: GPL-3.0-or-later */
/* dump=: list a unit's functions, blocks and statements with their ids and
   attributes.

   Functions are listed as they are numbered, so the list has the statements
   that the optimisers go on to delete.  Inlined copies follow, listed once
   all inlining is done.  The text is kept until the unit is finished, so that
   it can be written in one piece.  */

#include "attach/dump.h"

#include "attach/attach.h"
#include "attach/dump-file.h"
#include "ids/position.h"
#include "ids/site.h"
#include "ids/statements.h"
#include "passes.h"

namespace annot
{
namespace
{

const char *file_name;
std::string listing;

/* TEXT with each backslash, control character and member of ALSO written as
   a backslash and three octal digits.  */
std::string
escaped (const std::string &text, const char *also = "")
{
  std::string result;
  for (unsigned char c : text)
    if (c == '\\' || ISCNTRL (c) || strchr (also, c))
      {
        char code[sizeof "\\377"];
        snprintf (code, sizeof code, "\\%03o", c);
        result += code;
      }
    else
      result += static_cast<char> (c);
  return result;
}

std::string
position_field (const position &where)
{
  if (where.line == 0)
    return "";
  return escaped (where.path) + ":" + std::to_string (where.line) + ":"
         + std::to_string (where.column);
}

std::string
attributes_field (const annot_attrs &attributes)
{
  std::string field;
  for (size_t i = 0; i < attributes.count; i++)
    {
      const annot_attr &attr = attributes.items[i];
      std::string name = std::string (annot_keys[attr.key].name) + attr.suffix;
      char number[ANNOT_NUMBER_BYTES];
      field += (i > 0 ? " " : "") + escaped (name, " =") + "="
               + escaped (annot_attr_value_text (&attr, number), " ");
    }
  return field;
}

std::string
code_field (gimple *stmt)
{
  /* The numbers in the names of temporaries would differ with -g.  */
  pretty_printer printer;
  pp_gimple_stmt_1 (&printer, stmt, 0, TDF_SLIM | TDF_NOUID);
  return escaped (pp_formatted_text (&printer));
}

const char *
match_field (const origin *function)
{
  switch (match_of (function))
    {
    case ANNOT_MATCHED:
      return "matched";
    case ANNOT_CHANGED:
      return "changed";
    default:
      return "absent";
    }
}

/* The name of the block that an annotation file has for PLACE.  */
std::string
copy_name (const site *place)
{
  std::string name = place->stmt->function->name;
  for (const site *call = place->caller; call; call = call->caller)
    name += ANNOT_STACK_SEPARATOR + std::string (call->stmt->function->name)
            + ":" + std::to_string (call->stmt->op);
  return name;
}

std::string
line_of (std::initializer_list<std::string> fields)
{
  std::string line;
  for (const std::string &field : fields)
    line.append (field.empty () ? "-" : field).append ("\t");
  line.back () = '\n';
  return line;
}

void
list_statement (const char *kind, const site &place, gimple *code)
{
  listing += line_of (
      { kind, escaped (copy_name (&place)), std::to_string (place.stmt->op),
        position_field (place.stmt->where),
        attributes_field (attributes_of (&place)), code_field (code) });
}

void
list_function (const numbered_function &numbered)
{
  const origin *function = numbered.id;
  std::string name = escaped (function->name);
  char fingerprint[ANNOT_NUMBER_BYTES];
  annot_format_digest (fingerprint, function->fingerprint);
  listing += line_of (
      { "function", name, fingerprint, position_field (function->where),
        attributes_field (attributes_of (function, ANNOT_LEVEL_FN, 0)),
        match_field (function) });

  unsigned id = 0;
  for (const auto &block : numbered.blocks)
    {
      id++;
      listing += line_of (
          { "block", name, std::to_string (id), "",
            attributes_field (attributes_of (function, ANNOT_LEVEL_CB, id)),
            "" });
      for (const numbered_function::entry &stmt : block)
        list_statement ("statement", { stmt.id, nullptr }, stmt.code);
    }
}

void
list_copies (function *fn)
{
  static std::set<const site *> listed;
  for_each_statement (fn, [] (gimple *stmt) {
    const site *place = site_of (stmt);
    if (place && place->caller && listed.insert (place).second)
      list_statement ("copy", *place, stmt);
  });
}

void
write_listing ()
{
  /* One source may be compiled to several objects.  */
  std::string heading
      = line_of ({ ANNOT_DUMP_HEADING,
                   in_lto_p ? "" : escaped (path_of (main_input_filename)),
                   escaped (path_of (aux_base_name)) });
  listing.insert (0, heading);

  annot_error problem;
  if (!annot_write_dump (file_name, listing.data (), listing.size (), &problem))
    error_at (UNKNOWN_LOCATION, "%s: %s", file_name, problem.message);
}

} // namespace

void
register_dump (const char *file)
{
  file_name = file;
  observe_numbering (list_function);
  add_gimple_pass ("annot_copies", after ("ehdisp"), list_copies);
  on_event (PLUGIN_FINISH_UNIT, write_listing);
}

} // namespace annot
