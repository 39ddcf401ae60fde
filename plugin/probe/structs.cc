/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The struct and the field that a reference names.

   Of nested structs, the one that counts is the one that repeats in memory: the
   element of the last array on the way, or else the outermost.  So
   "world->bodies[i].place.x" is the field "place" of a body.  */

#include "probe/data.h"

#include "base/definitions.h"
#include "base/source-names.h"
#include "base/logs.h"
#include "trees/types.h"

namespace annot
{
namespace
{

/* The name of TYPE as the source spells it, or else the name of a typedef.  */
std::string
name_of (tree type)
{
  tree name = TYPE_NAME (TYPE_MAIN_VARIANT (type));
  if (!name)
    name = TYPE_NAME (type);
  if (name && TREE_CODE (name) == IDENTIFIER_NODE)
    return (TREE_CODE (type) == UNION_TYPE ? "union " : "struct ")
           + std::string (IDENTIFIER_POINTER (name));
  if (name && DECL_NAME (name) && !has_printable_name (name))
    return brief_name (name) + "<...>";
  /* In full, g++ would spell the user's own typedef "typedef T T".  */
  if (name && DECL_NAME (name))
    return lang_hooks.decl_printable_name (name,
                                           DECL_ARTIFICIAL (name) ? 2 : 1);

  /* Its first field will have to tell it from others.  */
  std::vector<flat_field> fields = flat_fields (type);
  return formatted (
      "struct { %s }",
      fields.empty () ? "" : IDENTIFIER_POINTER (DECL_NAME (fields[0].decl)));
}

/* A label's last full stop comes before the field, and GCC calls the pointer to
   a class's virtual functions "_vptr.CLASS".  */
std::string
name_of (const flat_field &field)
{
  const char *name = IDENTIFIER_POINTER (DECL_NAME (field.decl));
  return std::string (name, strcspn (name, ".,"));
}

/* Fill in the labels for the BYTES at OFFSET in a RECORD.  */
void
label (tree record, HOST_WIDE_INT offset, HOST_WIDE_INT bytes,
       data_labels &labels)
{
  static std::map<unsigned, std::pair<std::string, std::string>> known;
  HOST_WIDE_INT size = int_size_in_bytes (record);
  if (size <= 0)
    return;
  std::vector<flat_field> fields = flat_fields (record);
  auto &[name, layout] = known[TYPE_UID (record)];
  if (name.empty ())
    {
      name = name_of (record);
      layout = std::to_string (size);
      for (const flat_field &field : fields)
        layout += "," + std::to_string (field.offset) + ":"
                  + std::to_string (field.bytes) + ":" + name_of (field);
    }

  const flat_field *field = field_at (fields, offset);
  bool is_whole = bytes == size && fields.size () > 1;
  labels.type = name;
  labels.layout = layout;
  labels.field = name + "." + (field && !is_whole ? name_of (*field) : "");
}

/* If POINTER is "&p->member" for a member that is a struct, return the member.
   That is all that an inlined method of a container has for "this".  */
tree
member_behind (tree pointer)
{
  gassign *source = definition_as<gassign> (pointer);
  if (!source || gimple_assign_rhs_code (source) != ADDR_EXPR)
    return NULL_TREE;
  tree member = TREE_OPERAND (gimple_assign_rhs1 (source), 0);
  return TREE_CODE (member) == COMPONENT_REF
                 && RECORD_OR_UNION_TYPE_P (TREE_TYPE (member))
             ? member
             : NULL_TREE;
}

/* Fill in the labels for the BYTES at OFFSET in REFERENCE.  */
void
label_part (tree reference, HOST_WIDE_INT offset, HOST_WIDE_INT bytes,
            data_labels &labels)
{
  for (; handled_component_p (reference);
       reference = TREE_OPERAND (reference, 0))
    if (TREE_CODE (reference) == COMPONENT_REF)
      {
        tree position = byte_position (TREE_OPERAND (reference, 1));
        if (!tree_fits_shwi_p (position))
          return;
        offset += tree_to_shwi (position);
      }
    else if (RECORD_OR_UNION_TYPE_P (TREE_TYPE (reference)))
      break;

  /* An inlined accessor leaves only an offset from the pointer.  */
  tree type = TREE_TYPE (reference);
  if (TREE_CODE (reference) == MEM_REF)
    {
      tree pointer = TREE_OPERAND (reference, 0);
      HOST_WIDE_INT start = int_cst_value (TREE_OPERAND (reference, 1));
      auto lies_in = [&] (tree record) {
        return RECORD_OR_UNION_TYPE_P (record) && start >= 0
               && start + MAX (int_size_in_bytes (type), 1)
                      <= int_size_in_bytes (record);
      };
      if (tree member = member_behind (pointer);
          member && lies_in (TREE_TYPE (member)))
        return label_part (member, start + offset, bytes, labels);
      if (tree pointee = TREE_TYPE (TREE_TYPE (pointer)); lies_in (pointee))
        return label (pointee, start + offset, bytes, labels);
    }
  if (RECORD_OR_UNION_TYPE_P (type))
    label (type, offset, bytes, labels);
}

} // namespace

void
label_field (tree reference, data_labels &labels)
{
  label_part (reference, 0, int_size_in_bytes (TREE_TYPE (reference)), labels);
}

} // namespace annot
