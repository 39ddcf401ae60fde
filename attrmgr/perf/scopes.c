/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "perf/scopes.h"

#include <dwarf.h>
#include <stdlib.h>

#include "core/sort.h"

struct annot_extent
{
  uint64_t start, end;
  struct annot_code_scope *scope;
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

/* Make DIE a child of PARENT, or return null if it has no code.  */
static struct annot_code_scope *
add_scope (struct annot_code_scope *parent, Dwarf_Die *die,
           struct annot_arena *arena)
{
  struct annot_extent extent = { 0 };
  Dwarf_Addr base;
  for (ptrdiff_t next = 0;
       (next = dwarf_ranges (die, next, &base, &extent.start, &extent.end))
       > 0;)
    {
      /* The linker leaves at 0 what it has discarded.  */
      if (extent.start == 0 || extent.start >= extent.end)
        continue;
      if (!extent.scope)
        extent.scope = new_scope (*die, arena);
      ANNOT_APPEND (arena, parent->children, parent->n_children, extent);
    }
  return extent.scope;
}

struct annot_code_scope *
annot_read_units (Dwarf *dwarf, struct annot_arena *arena)
{
  struct annot_code_scope *root = new_scope ((Dwarf_Die){ 0 }, arena);
  Dwarf_Die die, split;
  uint8_t type;
  for (Dwarf_CU *each = NULL;
       dwarf_get_units (dwarf, each, &each, NULL, &type, &die, &split) == 0;)
    {
      struct annot_code_scope *unit = add_scope (root, &die, arena);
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
  struct annot_extent extent
      = { end - CALL_BYTES, end, new_scope (callee, arena) };
  ANNOT_APPEND (arena, calls->children, calls->n_children, extent);
}

/* Add what is below DIE to UNIT.  An inlined call goes to CALLER, which may be
   null; a function may be declared in another, but has its own code.  */
static void
read_children (Dwarf_Die *die, struct annot_code_scope *unit,
               struct annot_code_scope *caller, struct annot_arena *arena)
{
  Dwarf_Die child;
  for (int status = dwarf_child (die, &child); status == 0;
       status = dwarf_siblingof (&child, &child))
    {
      struct annot_code_scope *inner = caller;
      int tag = dwarf_tag (&child);
      if (tag == DW_TAG_call_site || tag == DW_TAG_GNU_call_site)
        add_call (unit->calls, &child, arena);
      else if (tag == DW_TAG_subprogram)
        inner = add_scope (unit, &child, arena);
      else if (tag == DW_TAG_inlined_subroutine && caller)
        inner = add_scope (caller, &child, arena);

      if (inner && inner != caller)
        inner->declarer = caller ? caller->die : *die;
      read_children (&child, unit, inner, arena);
    }
}

static int
compare_extents (const void *left, const void *right)
{
  const struct annot_extent *a = left;
  const struct annot_extent *b = right;
  return ANNOT_COMPARE (a->start, b->start);
}

static int
compare_with_extent (const void *address, const void *element)
{
  const uint64_t *wanted = address;
  const struct annot_extent *extent = element;
  return *wanted < extent->start ? -1 : *wanted >= extent->end;
}

struct annot_code_scope *
annot_scope_within (struct annot_code_scope *scope, uint64_t address,
                    struct annot_arena *arena)
{
  if (scope->is_unread)
    read_children (&scope->contents, scope, NULL, arena);
  if (!scope->is_sorted)
    annot_sort (scope->children, scope->n_children, sizeof *scope->children,
                compare_extents, arena);
  scope->is_unread = false;
  scope->is_sorted = true;

  const struct annot_extent *found
      = scope->n_children
            ? bsearch (&address, scope->children, scope->n_children,
                       sizeof *found, compare_with_extent)
            : NULL;
  return found ? found->scope : NULL;
}
