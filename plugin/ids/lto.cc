/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Carry statement ids through link-time optimisation.

   LTO bytecode keeps only the file, line and column of a location, so stamps
   do not survive it.  Before a function is written out, we list the sites of
   its statements in order; when it has been read back, we stamp them again.
   A site includes the calls inlined so far.  Their BLOCKs come back without
   stamps and are passed over, so no call is counted twice.

   The list is an attribute of the function's RESULT_DECL.  That travels with
   the body, unseen by the passes that merge equal declarations and equal
   functions, which an attribute of the function itself would hinder.  */

#include "ids/number.h"

#include "base/passes.h"
#include "base/statements.h"
#include "base/logs.h"
#include "ids/marks.h"
#include "ids/stamp.h"

namespace annot
{
namespace
{

/* The space keeps it apart from any attribute in the source.  */
const char attribute_name[] = "annot sites";

/* Records are TREE_VECs.  Each encode below lists the fields that the
   matching decode takes.  */

tree
make_record (const std::vector<tree> &fields)
{
  tree record = make_tree_vec (static_cast<int> (fields.size ()));
  std::copy (fields.begin (), fields.end (), &TREE_VEC_ELT (record, 0));
  return record;
}

tree
make_number (uint64_t value)
{
  return build_int_cstu (uint64_type_node, value);
}

class record_reader
{
public:
  explicit record_reader (tree record) : m_record (record) {}

  tree
  field ()
  {
    return TREE_VEC_ELT (m_record, m_next++);
  }

  uint64_t
  wide_number ()
  {
    return tree_to_uhwi (field ());
  }

  unsigned
  number ()
  {
    return wide_number ();
  }

  const char *
  text ()
  {
    tree identifier = field ();
    return intern (IDENTIFIER_POINTER (identifier));
  }

private:
  tree m_record;
  int m_next = 0;
};

tree
encode (const position &where)
{
  return make_record ({ get_identifier (where.file),
                        get_identifier (where.path), make_number (where.line),
                        make_number (where.column) });
}

position
decode_position (tree record)
{
  record_reader in (record);
  return { in.text (), in.text (), in.number (), in.number () };
}

/* The records made so far, by what they describe.  The bytecode holds a
   shared record once.  */
struct encoded
{
  std::map<const origin *, tree> origins;
  std::map<const site *, tree> sites;
};

tree
encode (const origin *function, encoded &done)
{
  tree &record = done.origins[function];
  if (!record)
    record = make_record (
        { get_identifier (function->name), encode (function->where),
          make_number (function->fingerprint), get_identifier (function->shape),
          make_number (function->is_wrapper),
          make_number (function->is_in_system_header),
          make_number (function->allocates_for_caller),
          get_identifier (function->size_parameters[0]),
          get_identifier (function->size_parameters[1]) });
  return record;
}

const origin *
decode_origin (tree record)
{
  record_reader in (record);
  const char *name = in.text ();
  position where = decode_position (in.field ());
  uint64_t fingerprint = in.wide_number ();

  /* Each statement comes here, so the shape is read for the first only.  */
  static std::map<std::tuple<const char *, const char *, uint64_t>, origin> all;
  origin &function = all[std::make_tuple (name, where.path, fingerprint)];
  if (!function.name)
    function = { name,
                 where,
                 fingerprint,
                 in.text (),
                 in.number () != 0,
                 in.number () != 0,
                 in.number () != 0,
                 { in.text (), in.text () } };
  return &function;
}

tree
encode (const site *place, encoded &done)
{
  if (!place)
    return NULL_TREE;
  const statement *stmt = place->stmt;
  tree &record = done.sites[place];
  if (!record)
    record
        = make_record ({ encode (stmt->function, done), make_number (stmt->op),
                         make_number (stmt->block), encode (stmt->where),
                         encode (place->caller, done) });
  return record;
}

const site *
decode_site (tree record)
{
  if (!record)
    return nullptr;
  record_reader in (record);
  statement read = { decode_origin (in.field ()), in.number (), in.number (),
                     decode_position (in.field ()) };
  static std::map<std::pair<const origin *, unsigned>, statement> all;
  auto key = std::make_pair (read.function, read.op);
  return make_site (&all.emplace (key, read).first->second,
                    decode_site (in.field ()));
}

tree
encode (const std::vector<gimple *> &stmts, encoded &done)
{
  std::vector<tree> fields;
  fields.reserve (stmts.size ());
  for (const gimple *stmt : stmts)
    fields.push_back (encode (site_of (stmt), done));
  return make_record (fields);
}

/* Stamp STMTS from RECORD, unless it lists another number of them.  */
bool
restamp (const std::vector<gimple *> &stmts, tree record)
{
  if (stmts.size () != static_cast<size_t> (TREE_VEC_LENGTH (record)))
    return false;
  record_reader in (record);
  for (gimple *stmt : stmts)
    if (const site *owner = decode_site (in.field ()))
      stamp_statement (stmt, owner);
  return true;
}

/* Give the function of NODE a record of its origin, its sites and its marks. */
void
save_sites (cgraph_node *node)
{
  encoded done;
  std::vector<tree> fields = { encode (origin_of (node->decl), done),
                               encode (statements_of (node->get_fun ()), done),
                               encode (markers_of (node->get_fun ()), done) };

  tree &attributes = DECL_ATTRIBUTES (DECL_RESULT (node->decl));
  attributes = tree_cons (get_identifier (attribute_name),
                          build_tree_list (NULL_TREE, make_record (fields)),
                          attributes);
}

void
save_unit ()
{
  if (!flag_generate_lto)
    return;
  for (cgraph_node *node : functions_with_bodies ())
    save_sites (node);
}

/* Read the body of NODE and stamp it.  Return its origin, or null if it was
   compiled without annot.  */
const origin *
restore_sites (cgraph_node *node)
{
  node->get_untransformed_body ();
  tree attribute = lookup_attribute (
      attribute_name, DECL_ATTRIBUTES (DECL_RESULT (node->decl)));
  if (!attribute)
    return nullptr;

  record_reader in (TREE_VALUE (TREE_VALUE (attribute)));
  const origin *function = decode_origin (in.field ());
  /* Reading drops the checks of a sanitizer that the link does not name.  */
  if (!restamp (statements_of (node->get_fun ()), in.field ()))
    warning_at (DECL_SOURCE_LOCATION (node->decl), 0,
                "%qD lost its statement ids; link it with the options that "
                "it was compiled with",
                node->decl);
  restamp (markers_of (node->get_fun ()), in.field ());
  return function;
}

/* The function whose bytecode the body of NODE will be copied from.  */
cgraph_node *
body_source (cgraph_node *node)
{
  while (node->clone_of)
    node = node->clone_of;
  return node;
}

void
restore_unit ()
{
  if (!in_lto_p)
    return;

  std::map<tree, const origin *> restored;
  for (cgraph_node *node : functions_with_bodies ())
    {
      cgraph_node *source = body_source (node);
      if (restored.count (source->decl) == 0)
        restored[source->decl] = restore_sites (source);
      if (const origin *function = restored[source->decl])
        set_origin (node->decl, function);
    }
}

} // namespace

void
register_lto_passes ()
{
  add_unit_pass ("annot_save_ids", after ("emutls"), save_unit);
  on_event (PLUGIN_ALL_IPA_PASSES_START, restore_unit);
}

} // namespace annot
