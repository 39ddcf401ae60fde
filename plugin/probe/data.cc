/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Label each access with what it names and where its address comes from.

     for (j...)
       for (i...)
         sum += grid[i][j].mass;    field "struct cell.mass" of global "grid",
                                    linear, 8192 bytes a step, down columns

   Runs just after inlining, which brings a helper's access into its caller's
   loop, and before the loop optimisers turn fields and subscripts into bare
   addresses.  It changes nothing.  */

#include "probe/data.h"

#include "abi/events.h"
#include "base/definitions.h"
#include "base/passes.h"
#include "base/statements.h"
#include "format/data-names.h"
#include "probe/motion.h"
#include "trees/types.h"

#include "tree-dfa.h"

namespace annot
{
namespace
{

std::map<const site *, data_labels> labels_by_site;

/* The answers of follows_one_link in the current function.  */
std::map<std::pair<const class loop *, const node_type *>, bool> walks_list;

/* The memory that STMT works on, or null.  For a call, that is what its first
   argument of the form "&p->name" points to.  */
tree
reference_of (const gimple *stmt)
{
  if (is_gimple_assign (stmt) && gimple_vuse (stmt))
    return gimple_assign_load_p (stmt) ? gimple_assign_rhs1 (stmt)
                                       : gimple_assign_lhs (stmt);
  if (!gimple_call_builtin_p (stmt, BUILT_IN_NORMAL))
    return NULL_TREE;
  for (unsigned i = 0; i < gimple_call_num_args (stmt); i++)
    {
      tree argument = gimple_call_arg (stmt, i);
      if (gimple *def = definition (argument);
          def && gimple_assign_single_p (def))
        argument = gimple_assign_rhs1 (def);
      if (TREE_CODE (argument) == ADDR_EXPR
          && TREE_CODE (TREE_OPERAND (argument, 0)) == COMPONENT_REF)
        return TREE_OPERAND (argument, 0);
    }
  return NULL_TREE;
}

/* Asking for the symbol of a variable that has none yet would renumber the
   unit's others.  libprof drops the number from a local's, too.  */
std::string
object_of (tree base)
{
  if (!DECL_P (base))
    return "";
  if (!is_global_var (base))
    return ANNOT_OBJECT_STACK;
  tree name = DECL_ASSEMBLER_NAME_SET_P (base) ? DECL_ASSEMBLER_NAME (base)
                                               : DECL_NAME (base);
  if (!name)
    return "";
  std::string symbol = targetm.strip_name_encoding (IDENTIFIER_POINTER (name));
  return ANNOT_OBJECT_GLOBAL + symbol.substr (0, symbol.find ('.', 1));
}

bool
is_fresh (tree pointer)
{
  gcall *call = definition_as<gcall> (pointer);
  return call && gimple_call_flags (call) & ECF_MALLOC;
}

/* The link of TYPE that STMT reads or takes the address of, or null.  */
const node_link *
link_used_by (const gimple *stmt, const node_type &type)
{
  if (!gimple_assign_single_p (stmt))
    return nullptr;
  tree field = gimple_assign_rhs1 (stmt);
  if (TREE_CODE (field) == ADDR_EXPR)
    field = TREE_OPERAND (field, 0);
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset (field, &offset);
  if (!base || TREE_CODE (base) != MEM_REF
      || &node_type_behind (TREE_TYPE (TREE_OPERAND (base, 0))) != &type)
    return nullptr;
  offset += int_cst_value (TREE_OPERAND (base, 1));
  for (const node_link &link : type.links)
    if (known_eq (offset, link.offset))
      return &link;
  return nullptr;
}

/* Whether LOOP uses just one of the links of TYPE, and so walks a list.  The
   entries of a hash table, for one, may each be on two chains.  */
bool
follows_one_link (const class loop *loop, const node_type &type)
{
  auto [answer, is_new] = walks_list.try_emplace ({ loop, &type });
  if (!is_new || type.has_array)
    return answer->second;

  std::set<const node_link *> used;
  for (basic_block bb : blocks_of (cfun))
    if (flow_bb_inside_loop_p (loop, bb))
      for_each_statement (bb, [&] (gimple *stmt) {
        if (const node_link *link = link_used_by (stmt, type))
          used.insert (link);
      });
  return answer->second = used.size () == 1;
}

/* The label of an access within BASE, whose address is chased in LOOP.  */
const char *
chase_of (const class loop *loop, tree base)
{
  if (motion_in (loop, base).kind != motion::CHASED)
    return ANNOT_ADDRESS_INDEX;
  tree pointer = TREE_OPERAND (base, 0);
  if (starts_at_bucket (loop, pointer))
    return ANNOT_ADDRESS_BUCKET;
  gassign *sum = definition_as<gassign> (pointer);
  return sum && gimple_assign_rhs_code (sum) == POINTER_PLUS_EXPR
                 && TREE_CODE (gimple_assign_rhs2 (sum)) != INTEGER_CST
             ? ANNOT_ADDRESS_INDEX
             : ANNOT_ADDRESS_LINK;
}

/* A node that no counter leads to is taken to come from the one before, if only
   in a caller or through a stack.  */
const char *
address_of (const class loop *loop, tree reference, tree base, motion inner)
{
  if (inner.kind == motion::LINEAR)
    return ANNOT_ADDRESS_LINEAR;
  bool is_pointed_to = TREE_CODE (base) == MEM_REF;
  if (is_pointed_to && !is_fresh (TREE_OPERAND (base, 0)))
    {
      const node_type &type
          = node_type_behind (TREE_TYPE (TREE_OPERAND (base, 0)));
      if (type.is_tree
          && !(inner.kind == motion::CHASED && follows_one_link (loop, type)))
        return ANNOT_ADDRESS_TREE;
      if (!type.links.empty () && inner.kind == motion::FIXED)
        return ANNOT_ADDRESS_LINK;
    }
  if (inner.kind == motion::CHASED)
    return chase_of (loop, base);
  poly_int64 offset;
  return is_pointed_to || !get_addr_base_and_unit_offset (reference, &offset)
             ? ANNOT_ADDRESS_COMPUTED
             : "";
}

/* Which way an access goes through a matrix, in the innermost two loops.  */
enum direction
{
  NO_DIRECTION,
  ALONG_ROWS,
  DOWN_COLUMNS
};

bool
keeps_line (motion m)
{
  return m.step && absu_hwi (m.step) < ANNOT_FILTER_LINE_BYTES;
}

bool
leaves_line (motion m)
{
  return m.kind != motion::FIXED && !keeps_line (m);
}

direction
direction_of (const class loop *loop, tree reference, motion inner)
{
  if (loop->inner || loop_depth (loop) < 2 || inner.kind == motion::CHASED)
    return NO_DIRECTION;
  motion outer = motion_in (loop_outer (loop), reference);
  return keeps_line (inner) && leaves_line (outer)   ? ALONG_ROWS
         : leaves_line (inner) && keeps_line (outer) ? DOWN_COLUMNS
                                                     : NO_DIRECTION;
}

void
label_function (function *fn)
{
  labels_by_site.clear ();
  walks_list.clear ();
  std::set<const class loop *> along_rows;
  std::map<const site *, const class loop *> down_columns;
  for_each_statement (fn, [&] (gimple *stmt) {
    tree reference = reference_of (stmt);
    tree base = reference ? get_base_address (reference) : NULL_TREE;
    const site *owner = base ? site_of (stmt) : nullptr;
    if (!owner)
      return;

    const class loop *loop = gimple_bb (stmt)->loop_father;
    motion inner = motion_in (loop, reference);
    data_labels &labels = labels_by_site[owner];
    label_field (reference, labels);
    labels.object = object_of (base);
    labels.address = address_of (loop, reference, base, inner);
    labels.step_bytes = MIN (absu_hwi (inner.step), UINT_MAX);

    direction way = direction_of (loop, reference, inner);
    if (way == ALONG_ROWS)
      along_rows.insert (loop);
    if (way == DOWN_COLUMNS)
      down_columns[owner] = loop;
  });

  for (const auto &[owner, loop] : down_columns)
    labels_by_site[owner].nest
        = along_rows.count (loop) ? ANNOT_NEST_TRANSPOSE : ANNOT_NEST_COLUMNS;
}

} // namespace

const data_labels *
labels_of (const site *s)
{
  auto found = labels_by_site.find (s);
  return found != labels_by_site.end () ? &found->second : nullptr;
}

void
register_data_labels ()
{
  add_gimple_pass ("*annot_data", after ("ehdisp"), label_function);
}

} // namespace annot
