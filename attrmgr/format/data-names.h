/* SPDX-License-Identifier: MIT */
/* The words in the attributes that say which data a site uses, and how.  The
   plugin and libprof write them, and the reports read them.  */
#ifndef ANNOT_FORMAT_DATA_NAMES_H
#define ANNOT_FORMAT_DATA_NAMES_H

/* An object is the stack, or one of these prefixes and a name.  A global's
   name is its symbol.  A heap block's is "FUNCTION@FILE:LINE:COLUMN", and then
   "<FILE:LINE:COLUMN" for each call that this was inlined through.  */
#define ANNOT_OBJECT_STACK "stack"
#define ANNOT_OBJECT_GLOBAL "global:"
#define ANNOT_OBJECT_HEAP "heap:"
#define ANNOT_OBJECT_OTHER "other"

/* Values of "data_address": where an access gets its address from.  */
#define ANNOT_ADDRESS_LINEAR "linear" /* An induction variable.  */
#define ANNOT_ADDRESS_COMPUTED                                                 \
  "computed"                      /* Other data, or somewhere unseen.          \
                                   */
#define ANNOT_ADDRESS_LINK "link" /* The node before it in a chain.  */
/* The same, in a chain that a hash has chosen.  */
#define ANNOT_ADDRESS_BUCKET "bucket"
/* The same, in an array, as for "i = a[i].next".  */
#define ANNOT_ADDRESS_INDEX "index"
#define ANNOT_ADDRESS_TREE "tree" /* The parent of its node in a tree.  */

/* Values of "data_nest", for an access that only the outer of two loops moves
   along a line.  With the second, another access is the other way round.  */
#define ANNOT_NEST_COLUMNS "columns"
#define ANNOT_NEST_TRANSPOSE "transpose"

/* The suffixes of "traversals:" and "traversed_nodes:".  */
enum annot_order
{
  ANNOT_PREORDER,
  ANNOT_INORDER,
  ANNOT_POSTORDER,
  ANNOT_BREADTH_FIRST,
  ANNOT_SEARCH,
  ANNOT_OTHER_ORDER,
  ANNOT_N_ORDERS
};

static inline const char *
annot_order_name (enum annot_order order)
{
  static const char *const names[ANNOT_N_ORDERS] = {
    "preorder", "inorder", "postorder", "breadth-first", "search", "other"
  };
  return names[order];
}

#endif
