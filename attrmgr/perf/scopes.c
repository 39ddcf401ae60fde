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
        {
          extent.scope = ANNOT_NEW (arena, struct annot_code_scope, 1);
          *extent.scope = (struct annot_code_scope){ .die = *die };
        }
      ANNOT_APPEND (arena, parent->children, parent->n_children, extent);
    }
  return extent.scope;
}

struct annot_code_scope *
annot_read_units (Dwarf *dwarf, struct annot_arena *arena)
{
  struct annot_code_scope *root = ANNOT_NEW (arena, struct annot_code_scope, 1);
  *root = (struct annot_code_scope){ 0 };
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
    }
  return root;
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
      if (dwarf_tag (&child) == DW_TAG_subprogram)
        inner = add_scope (unit, &child, arena);
      else if (dwarf_tag (&child) == DW_TAG_inlined_subroutine && caller)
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
  return (a->start > b->start) - (a->start < b->start);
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
