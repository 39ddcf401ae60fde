/* SPDX-License-Identifier: MIT */
/* Marks: what a probe tells libprof when the program uses a node of a tree.

   Each comes with two words, both of which the program has in hand.  Nothing
   reads a node on the probe's behalf, so no node can make it fault.  */
#ifndef ANNOT_ABI_TREES_H
#define ANNOT_ABI_TREES_H

#include <stdint.h>

enum annot_tree_mark_kind
{
  /* The node alone.  */
  ANNOT_MARK_READ,  /* Of a field that is no link.  */
  ANNOT_MARK_WRITE, /* Likewise.  */
  ANNOT_MARK_CALL,  /* It goes to code that may be unprobed, such as free.  */
  ANNOT_MARK_PASS,  /* A walker hands it to probed code, such as a getter.  */
  ANNOT_MARK_OPEN,  /* The place of its children is taken, for a FETCH.  */

  /* The node, and what one of its links holds.  */
  ANNOT_MARK_CHILD,
  ANNOT_MARK_SIBLING,
  ANNOT_MARK_PARENT,
  ANNOT_MARK_EITHER, /* A child or the parent.  */

  /* A place that may be a link of some node, and what it holds.  */
  ANNOT_MARK_FETCH,

  /* A place that may be in some node, and the pointer to links that it holds.
   */
  ANNOT_MARK_TABLE
};

/* Fields are numbered modulo this, and so are links.  */
#define ANNOT_MARK_FIELDS 14
/* In place of a link's number, if it is chosen at run time.  */
#define ANNOT_ANY_LINK ANNOT_MARK_FIELDS

#define ANNOT_MARK_TYPE_BITS 12

union annot_tree_mark
{
  uint64_t bits;
  struct
  {
    unsigned kind : 4;
    unsigned field : 4;
    unsigned has_array : 1; /* Of children, which a field may count.  */

    /* These three are hashes.  */
    unsigned type : ANNOT_MARK_TYPE_BITS;
    unsigned statement : 11;
    /* The function, if it loops or calls itself.  Zero for a mere helper.  */
    uint32_t walker;
  } is;
};

#endif
