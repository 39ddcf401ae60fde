/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The units of DWARF, their functions, and the calls inlined in those, as a
   tree that is searched by address.  libdw's own search reads a whole unit each
   time.  */
#ifndef ANNOT_BINARY_SCOPES_H
#define ANNOT_BINARY_SCOPES_H

#include "binary/debug.h"
#include "binary/line-table.h"

struct annot_extent;

struct annot_code_scope
{
  Dwarf_Die die;

  struct annot_extent *children; /* By address.  */
  size_t n_children;
  bool is_sorted;

  /* When a unit is first entered, its LINES are read, and its functions from
     CONTENTS.  */
  Dwarf_Die contents;
  struct annot_line_table lines;
  bool is_unread;

  /* For a unit: a scope whose children are the functions that are called
     directly, each at the last bytes of its call.  */
  struct annot_code_scope *calls;

  Dwarf_Die declarer; /* For an OpenMP region: the function that it is from.  */

  /* For debug.c.  */
  struct annot_body *body;
  bool has_given_pieces;
};

/* The root of the tree for DWARF, which describes BINARY, in ARENA.  */
struct annot_code_scope *annot_read_units (const struct annot_binary *binary,
                                           Dwarf *dwarf,
                                           struct annot_arena *arena);

/* The unit under ROOT that has a function at ADDRESS, or null.  */
struct annot_code_scope *annot_unit_at (const struct annot_binary *binary,
                                        struct annot_code_scope *root,
                                        uint64_t address,
                                        struct annot_arena *arena);

/* The child of SCOPE, a unit or a part of one, that holds ADDRESS, or null.  */
struct annot_code_scope *annot_scope_within (struct annot_code_scope *scope,
                                             uint64_t address,
                                             struct annot_arena *arena);

#endif
