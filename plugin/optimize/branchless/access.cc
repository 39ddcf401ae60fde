/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sending a load or a store elsewhere when the program would not make it.

     wanted only if c       becomes
       *p = x                 *(c ? p : &slot) = x
       x = *p                 x = *(c ? p : &zeros)

   SLOT is in the frame, so that no thread shares it, and is never read.  ZEROS
   is constant, so that no load waits for a store to it.  The program's own
   memory sees just the accesses that it did before, even where another could
   not fault: it might race.  */

#include "optimize/branchless/access.h"

#include "builtins.h"
#include "tree-ssa-loop-ivopts.h"
#include "alias.h"

#include "optimize/optimize.h"

namespace annot::branchless
{
namespace
{

/* For more, the frame would have to be aligned at run time.  */
const unsigned most_alignment_bits = 128;

/* A reference taken apart: it is BITS long, and starts OFFSET bytes, if that
   is not null, and START bits after BASE.  */
struct place
{
  tree base, offset;
  poly_int64 start, bits;
  int is_reversed = 0;

  explicit place (tree reference)
  {
    machine_mode mode;
    int is_unsigned, is_volatile = 0;
    base = get_inner_reference (reference, &bits, &start, &offset, &mode,
                                &is_unsigned, &is_reversed, &is_volatile);
  }
};

tree
make_zeros (tree type)
{
  tree zeros = build_decl (UNKNOWN_LOCATION, VAR_DECL,
                           create_tmp_var_name ("annot_zeros"), type);
  TREE_STATIC (zeros) = TREE_READONLY (zeros) = true;
  DECL_ARTIFICIAL (zeros) = DECL_IGNORED_P (zeros) = true;
  DECL_INITIAL (zeros) = build_constructor (type, nullptr);
  TREE_STATIC (DECL_INITIAL (zeros)) = true;
  /* With -fno-toplevel-reorder it is written out at once, as it is now.  */
  SET_DECL_ALIGN (zeros, most_alignment_bits);
  SET_DECL_ASSEMBLER_NAME (zeros, DECL_NAME (zeros));
  varpool_node::add (zeros);
  return zeros;
}

} // namespace

bool
is_memory (tree operand)
{
  /* A variable that is kept in a register would be an SSA_NAME.  */
  return DECL_P (operand) || REFERENCE_CLASS_P (operand);
}

const char *
obstacle_in_access (tree reference)
{
  tree type = TREE_TYPE (reference);
  HOST_WIDE_INT bytes = int_size_in_bytes (type);
  if (TREE_CODE (reference) == WITH_SIZE_EXPR || bytes <= 0
      || bytes > thresholds ().branchless_most_bytes
      || TYPE_ALIGN (type) > most_alignment_bits || TREE_ADDRESSABLE (type))
    return "an arm copies a large object";

  place where (reference);
  if (may_be_nonaddressable_p (reference) || where.is_reversed
      || !multiple_p (where.start, BITS_PER_UNIT)
      || maybe_ne (where.bits, bytes * BITS_PER_UNIT)
      || !ADDR_SPACE_GENERIC_P (TYPE_ADDR_SPACE (TREE_TYPE (where.base)))
      || TREE_CODE (where.base) == RESULT_DECL
      || (VAR_P (where.base) && DECL_NONALIASED (where.base)))
    return "an arm uses a bit-field or other memory with no plain address";
  return nullptr;
}

tree
address_of (builder &code, tree reference, tree type)
{
  place where (reference);
  mark_addressable (where.base);
  tree whole = build_fold_addr_expr (unshare_expr (reference));
  if (is_gimple_min_invariant (whole))
    return code.convert (type, whole);

  tree sum = size_int (bits_to_bytes_round_down (where.start));
  auto add = [&] (tree term) {
    term = code.convert (sizetype, code.evaluate (term));
    sum = code.build (PLUS_EXPR, sizetype, term, sum);
  };
  if (TREE_CODE (where.base) == MEM_REF)
    {
      add (TREE_OPERAND (where.base, 0));
      add (TREE_OPERAND (where.base, 1));
    }
  else
    add (build_fold_addr_expr (where.base));
  if (where.offset)
    add (where.offset);
  return code.convert (type, sum);
}

tree
select_access (builder &code, condition when, tree then, tree otherwise)
{
  tree first = address_of (code, then, ptr_type_node);
  tree second = address_of (code, otherwise, ptr_type_node);

  tree type = TREE_TYPE (then);
  unsigned alignment = std::min (get_object_alignment (then),
                                 get_object_alignment (otherwise));
  if (alignment < TYPE_ALIGN (type))
    type = build_aligned_type (type, alignment);
  tree aliasing = reference_alias_ptr_type (then);
  if (!alias_ptr_types_compatible_p (aliasing,
                                     reference_alias_ptr_type (otherwise)))
    aliasing = ptr_type_node;
  return build2 (MEM_REF, type, code.select (when, first, second),
                 build_int_cst (aliasing, 0));
}

tree
dummy_slots::slot_for (tree type, bool is_store)
{
  HOST_WIDE_INT bytes = int_size_in_bytes (type);
  tree &slot = m_slots[{ bytes, is_store }];
  if (!slot)
    {
      /* Characters may be accessed as any type.  */
      tree array = build_array_type_nelts (char_type_node, bytes);
      slot = is_store ? create_tmp_var (array, "slot") : make_zeros (array);
      TREE_ADDRESSABLE (slot) = true;
    }
  SET_DECL_ALIGN (slot, MAX (DECL_ALIGN (slot), TYPE_ALIGN (type)));
  return slot;
}

tree
dummy_slots::redirect (builder &code, tree reference, bool is_store,
                       condition when)
{
  tree type = TREE_TYPE (reference);
  tree slot
      = build2 (MEM_REF, type, build_fold_addr_expr (slot_for (type, is_store)),
                build_int_cst (reference_alias_ptr_type (reference), 0));
  return select_access (code, when, reference, slot);
}

} // namespace annot::branchless
