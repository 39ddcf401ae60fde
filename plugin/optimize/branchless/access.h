/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sending a load or a store elsewhere when the program would not make it.  */
#ifndef ANNOT_OPTIMIZE_BRANCHLESS_ACCESS_H
#define ANNOT_OPTIMIZE_BRANCHLESS_ACCESS_H

#include "optimize/branchless/select.h"

namespace annot::branchless
{

/* Whether OPERAND, one side of a plain assignment, is in memory.  */
bool is_memory (tree operand);

/* Why the access REFERENCE cannot be sent elsewhere, or null if it can.  */
const char *obstacle_in_access (tree reference);

/* The address of REFERENCE, as a TYPE.  It is worked out in unsigned integers,
   which claim nothing about the pointer or the indexes.  */
tree address_of (builder &code, tree reference, tree type);

/* A reference to THEN or OTHERWISE, which have one type.  */
tree select_access (builder &code, condition when, tree then, tree otherwise);

/* Where the unwanted accesses of the current function go.  */
class dummy_slots
{
public:
  /* A reference to what REFERENCE is WHEN, and otherwise to a slot.  */
  tree redirect (builder &code, tree reference, bool is_store, condition when);

private:
  tree slot_for (tree type, bool is_store);

  std::map<std::pair<HOST_WIDE_INT, bool>, tree> m_slots; /* By size.  */
};

} // namespace annot::branchless

#endif
