/* SPDX-License-Identifier: GPL-3.0-or-later */
/* libiberty parses a symbol into a tree whose parts are shared, and then prints
   the tree.  Only the printing can take long.  It is abandoned once the name is
   too long.  It can also search a large tree for a parameter pack while
   printing nothing, so the tree is measured first.  */
#include "support/demangle.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libiberty/demangle.h>
#include <libiberty/hashtab.h>

#include "base/text.h"
#include "format/regions.h"
#include "support/memory.h"

/* Parsing recurses about once for each byte of a symbol.  */
#define MAX_SYMBOL_BYTES 8192

/* Each part of a tree prints about a byte, or more.  */
#define MAX_PARTS ANNOT_MAX_NAME_BYTES

struct name
{
  char text[ANNOT_MAX_NAME_BYTES + sizeof " #ffffffff"];
  size_t length;
  jmp_buf too_long;
};

static void
append (const char *piece, size_t length, void *data)
{
  struct name *name = data;
  if (length > ANNOT_MAX_NAME_BYTES - name->length)
    longjmp (name->too_long, 1);
  *(char *)mempcpy (name->text + name->length, piece, length) = '\0';
  name->length += length;
}

/* The printer keeps nothing on the heap, so it is safe to jump out of.  It
   leaves flags set in TREE, which cannot be printed again.  */
static bool
print (struct name *name, struct demangle_component *tree, int options)
{
  name->length = 0;
  if (setjmp (name->too_long))
    return false;
  return cplus_demangle_print_callback (options, tree, append, name);
}

/* Whether PART is a number, a word or the like.  */
static bool
is_leaf (const struct demangle_component *part)
{
  switch (part->type)
    {
    case DEMANGLE_COMPONENT_NAME:
    case DEMANGLE_COMPONENT_TEMPLATE_PARAM:
    case DEMANGLE_COMPONENT_FUNCTION_PARAM:
    case DEMANGLE_COMPONENT_CTOR:
    case DEMANGLE_COMPONENT_DTOR:
    case DEMANGLE_COMPONENT_SUB_STD:
    case DEMANGLE_COMPONENT_BUILTIN_TYPE:
    case DEMANGLE_COMPONENT_EXTENDED_BUILTIN_TYPE:
    case DEMANGLE_COMPONENT_FIXED_TYPE:
    case DEMANGLE_COMPONENT_OPERATOR:
    case DEMANGLE_COMPONENT_EXTENDED_OPERATOR:
    case DEMANGLE_COMPONENT_CHARACTER:
    case DEMANGLE_COMPONENT_NUMBER:
    case DEMANGLE_COMPONENT_UNNAMED_TYPE:
      return true;
    default:
      return false;
    }
}

/* Put DOTS in place of what PART has between brackets.  */
static void
fold (struct demangle_component *part, struct demangle_component *dots)
{
  if (part->type == DEMANGLE_COMPONENT_FUNCTION_TYPE)
    part->u.s_binary.left = NULL; /* The return type.  */
  if (part->type == DEMANGLE_COMPONENT_FUNCTION_TYPE
      || part->type == DEMANGLE_COMPONENT_TEMPLATE)
    part->u.s_binary.right = dots;
  else if (part->type == DEMANGLE_COMPONENT_LAMBDA)
    part->u.s_unary_num.sub = dots;
}

/* Visit PART and all that is below it, and fold each unless DOTS is
   null.  Return false if that takes too many visits.  */
static bool
visit (size_t *n_visits, struct demangle_component *part,
       struct demangle_component *dots)
{
  if (++*n_visits > MAX_PARTS)
    return false;
  if (is_leaf (part))
    return true;
  if (dots)
    fold (part, dots);
  if (part->type == DEMANGLE_COMPONENT_LAMBDA
      || part->type == DEMANGLE_COMPONENT_DEFAULT_ARG)
    return visit (n_visits, part->u.s_unary_num.sub, dots);

  struct demangle_component *left = part->u.s_binary.left;
  struct demangle_component *right = part->u.s_binary.right;
  return (!left || visit (n_visits, left, dots))
         && (!right || visit (n_visits, right, dots));
}

/* Set NAME from SYMBOL, with DOTS for its arguments unless that is null.  */
static bool
demangle (struct name *name, const char *symbol, int options,
          struct demangle_component *dots)
{
  if (!annot_starts_with (symbol, "_Z") || strlen (symbol) > MAX_SYMBOL_BYTES)
    return false;
  void *memory = NULL;
  struct demangle_component *tree
      = cplus_demangle_v3_components (symbol, options, &memory);
  size_t n_visits = 0;
  bool is_done
      = tree && visit (&n_visits, tree, dots) && print (name, tree, options);
  free (memory);
  return is_done;
}

const char *
annot_name_region (const char *function, unsigned number, uint64_t line,
                   struct annot_arena *arena)
{
  return line ? annot_format_text (arena,
                                   "%s [OpenMP region %u, line %" PRIu64 "]",
                                   function, number, line)
              : annot_format_text (arena, "%s [OpenMP region %u]", function,
                                   number);
}

static const char *
demangle_function (const char *symbol, struct annot_arena *arena)
{
  const int options = DMGL_PARAMS | DMGL_ANSI;
  struct name name;
  if (demangle (&name, symbol, options, NULL))
    return annot_arena_copy (arena, name.text);

  struct demangle_component dots = { 0 };
  cplus_demangle_fill_name (&dots, "...", strlen ("..."));
  if (!demangle (&name, symbol, options, &dots))
    return symbol;
  snprintf (name.text + name.length, sizeof name.text - name.length, " #%08x",
            htab_hash_string (symbol));
  return annot_arena_copy (arena, name.text);
}

const char *
annot_demangle (const char *symbol, struct annot_arena *arena)
{
  struct annot_region_name region = annot_region_in_symbol (symbol);
  if (!region.number)
    return demangle_function (symbol, arena);
  const char *function
      = annot_arena_copy_part (arena, symbol, region.function_bytes);
  return annot_name_region (demangle_function (function, arena), region.number,
                            0, arena);
}

const char *
annot_demangle_name (const char *symbol, struct annot_arena *arena)
{
  struct name name;
  return demangle (&name, symbol, DMGL_NO_OPTS, NULL)
             ? annot_arena_copy (arena, name.text)
             : NULL;
}
