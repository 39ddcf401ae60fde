/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "binary/scopes.h"

#include <dwarf.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/sort.h"
#include "format/regions.h"

struct annot_extent
{
  uint64_t start, end;
  uint64_t reach; /* The highest end among this and the extents before it.  */
  struct annot_code_scope *scope;
};

/* What is needed to read the scopes of one unit, or the units themselves.  */
struct reader
{
  const struct annot_binary *binary;
  struct annot_code_scope *unit; /* Null while the units are read.  */
  struct annot_arena *arena;
};

/* No instruction that calls is shorter.  */
#define CALL_BYTES 2

static struct annot_code_scope *
new_scope (Dwarf_Die die, struct annot_arena *arena)
{
  struct annot_code_scope *scope
      = ANNOT_NEW (arena, struct annot_code_scope, 1);
  *scope = (struct annot_code_scope){ .die = die };
  return scope;
}

/* Whether EXTENT, of a function in READER's unit, is of code that the linker
   dropped.  gold moves a dropped section to address 0 as a whole, so its later
   functions seem to be at addresses that other code has.  Where that can be, a
   function must have lines, and the same bounds as any symbol that it meets. */
static bool
is_dropped (const struct reader *reader, struct annot_extent extent)
{
  const struct annot_line_table *lines = &reader->unit->lines;
  if (extent.end > lines->dropped_end)
    return false;
  uint64_t bytes = extent.end - extent.start;
  const struct annot_function_symbol *symbol
      = annot_symbol_within (reader->binary, extent.start, bytes);
  return !annot_line_row_at (lines, extent.end - 1)
         || (symbol
             && (symbol->start != extent.start || symbol->bytes != bytes));
}

/* Make DIE a child of PARENT, or return null if it has no code.  */
static struct annot_code_scope *
add_scope (const struct reader *reader, struct annot_code_scope *parent,
           Dwarf_Die *die)
{
  struct annot_arena *arena = reader->arena;
  struct annot_extent extent = { 0 };
  Dwarf_Addr base;
  for (ptrdiff_t next = 0;
       (next = dwarf_ranges (die, next, &base, &extent.start, &extent.end))
       > 0;)
    {
      if (!annot_is_code (reader->binary, extent.start, extent.end)
          || (parent == reader->unit && is_dropped (reader, extent)))
        continue;
      if (!extent.scope)
        extent.scope = new_scope (*die, arena);
      ANNOT_APPEND (arena, parent->children, parent->n_children, extent);
    }
  return extent.scope;
}

struct annot_code_scope *
annot_read_units (const struct annot_binary *binary, Dwarf *dwarf,
                  struct annot_arena *arena)
{
  const struct reader reader = { .binary = binary, .arena = arena };
  struct annot_code_scope *root = new_scope ((Dwarf_Die){ 0 }, arena);
  Dwarf_Die die, split;
  uint8_t type;
  for (Dwarf_CU *each = NULL;
       dwarf_get_units (dwarf, each, &each, NULL, &type, &die, &split) == 0;)
    {
      struct annot_code_scope *unit = add_scope (&reader, root, &die);
      if (!unit)
        continue;
      unit->contents = type == DW_UT_skeleton && split.addr ? split : die;
      unit->is_unread = true;
      unit->calls = new_scope (die, arena);
    }
  return root;
}

/* DWARF 4 has GNU's names for all of this.  */
static void
add_call (struct annot_code_scope *calls, Dwarf_Die *site,
          struct annot_arena *arena)
{
  bool is_gnu = dwarf_tag (site) == DW_TAG_GNU_call_site;
  Dwarf_Attribute attribute;
  Dwarf_Addr end;
  Dwarf_Die callee;
  if (dwarf_formaddr (dwarf_attr (site,
                                  is_gnu ? DW_AT_low_pc : DW_AT_call_return_pc,
                                  &attribute),
                      &end)
          != 0
      || !dwarf_formref_die (
          dwarf_attr (site, is_gnu ? DW_AT_abstract_origin : DW_AT_call_origin,
                      &attribute),
          &callee))
    return;
  struct annot_extent extent = { .start = end - CALL_BYTES,
                                 .end = end,
                                 .scope = new_scope (callee, arena) };
  ANNOT_APPEND (arena, calls->children, calls->n_children, extent);
}

/* Add what is below DIE to READER's unit.  A call goes to CALLER, which is null
   where there is no code; a function may be declared in another, but has its
   own code.  DECLARER is the innermost function of the source around DIE's
   children, or else their unit.  */
static void
read_children (const struct reader *reader, Dwarf_Die *die,
               struct annot_code_scope *caller, Dwarf_Die *declarer)
{
  Dwarf_Die child;
  for (int status = dwarf_child (die, &child); status == 0;
       status = dwarf_siblingof (&child, &child))
    {
      struct annot_code_scope *inner = caller;
      int tag = dwarf_tag (&child);
      if ((tag == DW_TAG_call_site || tag == DW_TAG_GNU_call_site) && caller)
        add_call (reader->unit->calls, &child, reader->arena);
      else if (tag == DW_TAG_subprogram)
        inner = add_scope (reader, reader->unit, &child);
      else if (tag == DW_TAG_inlined_subroutine && caller)
        inner = add_scope (reader, caller, &child);

      if (inner && inner != caller)
        inner->declarer = *declarer;
      bool declares
          = tag == DW_TAG_subprogram && dwarf_haschildren (&child)
            && !annot_region_in_symbol (dwarf_diename (&child) ?: "").number;
      read_children (reader, &child, inner, declares ? &child : declarer);
    }
}

ANNOT_COMPARATOR (compare_extents, struct annot_extent,
                  ANNOT_COMPARE (a->start, b->start));

static void
sort_children (struct annot_code_scope *scope, struct annot_arena *arena)
{
  ANNOT_SORT (scope->children, scope->n_children, compare_extents, arena);
  uint64_t reach = 0;
  for (size_t i = 0; i < scope->n_children; i++)
    scope->children[i].reach = reach = MAX (reach, scope->children[i].end);
  scope->is_sorted = true;
}

/* The index of the first child of SCOPE that ends beyond ADDRESS.  */
static size_t
seek_child (struct annot_code_scope *scope, uint64_t address,
            struct annot_arena *arena)
{
  if (!scope->is_sorted)
    sort_children (scope, arena);
  size_t first = 0;
  for (size_t limit = scope->n_children; first < limit;)
    {
      size_t middle = first + (limit - first) / 2;
      if (scope->children[middle].reach <= address)
        first = middle + 1;
      else
        limit = middle;
    }
  return first;
}

struct annot_code_scope *
annot_scope_within (struct annot_code_scope *scope, uint64_t address,
                    struct annot_arena *arena)
{
  size_t i = seek_child (scope, address, arena);
  return i < scope->n_children && scope->children[i].start <= address
             ? scope->children[i].scope
             : NULL;
}

/* Units overlap where some of their functions were dropped or folded.  */
struct annot_code_scope *
annot_unit_at (const struct annot_binary *binary, struct annot_code_scope *root,
               uint64_t address, struct annot_arena *arena)
{
  for (size_t i = seek_child (root, address, arena);
       i < root->n_children && root->children[i].start <= address; i++)
    {
      if (root->children[i].end <= address)
        continue;
      struct annot_code_scope *unit = root->children[i].scope;
      if (unit->is_unread)
        {
          unit->is_unread = false;
          unit->lines = annot_read_line_table (binary, &unit->die, arena);
          read_children (&(struct reader){ binary, unit, arena },
                         &unit->contents, NULL, &unit->contents);
        }
      if (annot_scope_within (unit, address, arena))
        return unit;
    }
  return NULL;
}
