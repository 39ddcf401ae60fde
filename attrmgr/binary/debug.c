/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "binary/debug.h"

#include <dwarf.h>
#include <stdlib.h>
#include <sys/param.h>

#include <libiberty/libiberty.h>

#include "base/path.h"
#include "binary/scopes.h"
#include "format/regions.h"
#include "format/sampled.h"

struct annot_debug
{
  const struct annot_binary *binary;
  struct annot_sums *names;
  struct annot_code_scope *root;
};

struct annot_debug *
annot_debug_open (const struct annot_binary *binary, struct annot_sums *names)
{
  Dwarf_Addr bias;
  Dwarf *dwarf = dwfl_module_getdwarf (binary->module, &bias);
  if (!dwarf)
    return NULL;
  struct annot_debug *debug = ANNOT_NEW (names->arena, struct annot_debug, 1);
  *debug
      = (struct annot_debug){ binary, names,
                              annot_read_units (binary, dwarf, names->arena) };
  return debug;
}

/* These follow a copy of a function back to its declaration.  */

static const char *
text_of (Dwarf_Die *die, unsigned name)
{
  Dwarf_Attribute attribute;
  return dwarf_formstring (dwarf_attr_integrate (die, name, &attribute));
}

static uint64_t
number_of (Dwarf_Die *die, unsigned name)
{
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata (dwarf_attr_integrate (die, name, &attribute), &number);
  return number;
}

static bool
is_below (const char *path, const char *directory)
{
  const char *rest = annot_after_prefix (path, directory);
  return rest && *rest == '/';
}

/* INDEX is of a file in UNIT's table.  A prefix map may have left even the
   directory of the compilation relative.  */
static struct annot_position
make_position (struct annot_debug *debug, Dwarf_Die *unit, uint64_t index,
               uint64_t line, uint64_t column)
{
  struct annot_position position = { .line = line, .column = column };
  Dwarf_Files *files = NULL;
  dwarf_getsrcfiles (unit, &files, NULL);
  const char *file = dwarf_filesrc (files, index, NULL, NULL);
  if (!file)
    return position;
  const char *directory = text_of (unit, DW_AT_comp_dir);
  char *path = *file == '/' || !directory || is_below (file, directory)
                   ? xstrdup (file)
                   : concat (directory, "/", file, NULL);
  char *real = *path == '/' ? realpath (path, NULL) : NULL;
  annot_simplify_path (path);
  position.source = annot_sums_add (debug->names, real ? real : path, 0);
  position.file = annot_sums_add (debug->names, path, 0);
  free (real);
  if (directory && is_below (path, directory))
    position.file += strlen (directory) + 1;
  free (path);
  return position;
}

/* SYMBOL is that of the function's own code, or null.  */
static const char *
function_name (struct annot_debug *debug, Dwarf_Die *die,
               const struct annot_function_symbol *symbol)
{
  const char *name = text_of (die, DW_AT_linkage_name);
  if (!name)
    name = text_of (die, DW_AT_MIPS_linkage_name);
  if (name)
    return name;

  bool is_mangled = symbol && annot_starts_with (symbol->name, "_Z");
  name = is_mangled ? symbol->name : text_of (die, DW_AT_name);
  if (!name)
    return "?";
  char *plain = xstrdup (name);
  plain[is_mangled ? strcspn (name, ".") : annot_plain_name_length (name)] = 0;
  name = annot_sums_add (debug->names, plain, 0);
  free (plain);
  return name;
}

/* The position in the attributes of DIE whose names are given.  Its file is in
   the table of the unit that has the attribute, which under -flto is another;
   but a split unit uses that of its skeleton, UNIT.  */
static struct annot_position
read_position (struct annot_debug *debug, Dwarf_Die *unit, Dwarf_Die *die,
               unsigned file, unsigned line, unsigned column)
{
  Dwarf_Attribute attribute;
  Dwarf_Die owner;
  uint8_t type;
  if (!dwarf_attr_integrate (die, file, &attribute)
      || dwarf_cu_info (attribute.cu, NULL, &type, &owner, NULL, NULL, NULL,
                        NULL)
             != 0)
    return (struct annot_position){ 0 };
  if (type != DW_UT_split_compile)
    unit = &owner;
  return make_position (debug, unit, number_of (die, file),
                        number_of (die, line), number_of (die, column));
}

static struct annot_position
call_position (struct annot_debug *debug, Dwarf_Die *unit, Dwarf_Die *call)
{
  return read_position (debug, unit, call, DW_AT_call_file, DW_AT_call_line,
                        DW_AT_call_column);
}

/* Replace DIE by what its attribute NAME refers to, less any qualifiers.  */
static bool
follow (Dwarf_Die *die, unsigned name)
{
  Dwarf_Attribute attribute;
  return dwarf_formref_die (dwarf_attr_integrate (die, name, &attribute), die)
         && dwarf_peel_type (die, die) == 0;
}

/* A lambda, or a member that C++ makes up, is where its class is.  */
static struct annot_position
start_position (struct annot_debug *debug, Dwarf_Die *unit, Dwarf_Die function)
{
  Dwarf_Die class = function;
  bool is_made_up = !dwarf_hasattr_integrate (&function, DW_AT_decl_line)
                    && follow (&class, DW_AT_object_pointer)
                    && follow (&class, DW_AT_type)
                    && follow (&class, DW_AT_type);
  return read_position (debug, unit, is_made_up ? &class : &function,
                        DW_AT_decl_file, DW_AT_decl_line, DW_AT_decl_column);
}

/* Whether DIE is an artificial inline function, such as a fortified memcpy.
   Lambdas and made-up members are artificial too, but have an object
   pointer.  */
static bool
is_wrapper (Dwarf_Die *die)
{
  return dwarf_hasattr_integrate (die, DW_AT_artificial)
         && !dwarf_hasattr_integrate (die, DW_AT_object_pointer);
}

/* GCC calls a part that it has split off from where the function starts.  */
static bool
is_part_of_caller (const struct annot_body *body)
{
  const struct annot_position *call = &body->call.position;
  return body->call.body && strcmp (body->name, body->call.body->name) == 0
         && call->line == body->start.line
         && call->column == body->start.column;
}

/* A region has no line of its own, but the table of UNIT starts its code on
   that of the directive.  */
static uint64_t
directive_line (const struct annot_code_scope *unit, Dwarf_Die *region)
{
  Dwarf_Addr base, start, end;
  const struct annot_line_row *row
      = dwarf_ranges (region, 0, &base, &start, &end) > 0
            ? annot_line_row_at (&unit->lines, start)
            : NULL;
  return row ? row->first_line : 0;
}

/* The body for SCOPE, which holds ADDRESS and was inlined into CALLER unless
   that is null.  */
static struct annot_body *
make_body (struct annot_debug *debug, struct annot_code_scope *unit,
           struct annot_code_scope *scope, struct annot_body *caller,
           uint64_t address)
{
  /* The body of an OpenMP construct is numbered with its function.  */
  struct annot_region_name region
      = annot_region_in_symbol (dwarf_diename (&scope->die) ?: "");
  bool is_outlined = !caller && region.number
                     && dwarf_tag (&scope->declarer) == DW_TAG_subprogram;
  Dwarf_Die *die = is_outlined ? &scope->declarer : &scope->die;

  struct annot_body *body
      = ANNOT_NEW (debug->names->arena, struct annot_body, 1);
  *body = (struct annot_body){
    .name = function_name (
        debug, die, caller ? NULL : annot_symbol_at (debug->binary, address)),
    .start = start_position (debug, &unit->die, *die)
  };
  if (is_outlined)
    body->region = (struct annot_frame){
      annot_sums_add (debug->names, region.text, 0),
      annot_region_op (body->start.line, directive_line (unit, &scope->die))
    };
  if (caller)
    body->call = (struct annot_point){ caller,
                                       call_position (debug, &unit->die, die) };
  return is_part_of_caller (body) ? caller : body;
}

struct annot_point
annot_point_at (struct annot_debug *debug, uint64_t address)
{
  struct annot_arena *arena = debug->names->arena;
  struct annot_code_scope *unit
      = annot_unit_at (debug->binary, debug->root, address, arena);
  struct annot_point point = { 0 };
  for (struct annot_code_scope *scope = unit;
       scope && (scope = annot_scope_within (scope, address, arena));)
    {
      if (point.body && is_wrapper (&scope->die))
        return (struct annot_point){
          point.body, call_position (debug, &unit->die, &scope->die)
        };
      if (!scope->body)
        scope->body = make_body (debug, unit, scope, point.body, address);
      point.body = scope->body;
    }
  const struct annot_line_row *row
      = unit ? annot_line_row_at (&unit->lines, address) : NULL;
  if (row)
    point.position
        = make_position (debug, &unit->die, row->file, row->line, row->column);
  return point;
}

const char *
annot_callee_at (struct annot_debug *debug, uint64_t address)
{
  struct annot_arena *arena = debug->names->arena;
  struct annot_code_scope *unit
      = annot_unit_at (debug->binary, debug->root, address, arena);
  if (!unit)
    return NULL;
  struct annot_code_scope *callee
      = annot_scope_within (unit->calls, address, arena);
  return callee ? function_name (debug, &callee->die, NULL) : NULL;
}

/* Append the code from START to END to PIECES, cut at each row of LINES.  */
static void
cut_into_pieces (const struct annot_line_table *lines, uint64_t start,
                 uint64_t end, struct annot_pieces *pieces,
                 struct annot_arena *arena)
{
  while (start < end)
    {
      /* The cold part of a function may start with code that has no row.  */
      const struct annot_line_row *row = annot_line_row_at (lines, start);
      uint64_t cut = row ? MIN (row[1].address, end) : start + 1;
      while (!row && cut < end && !annot_line_row_at (lines, cut))
        cut++;
      struct annot_piece piece = { start, cut - start };
      ANNOT_APPEND (arena, pieces->items, pieces->count, piece);
      start = cut;
    }
}

struct annot_pieces
annot_take_pieces (struct annot_debug *debug, uint64_t address)
{
  struct annot_arena *arena = debug->names->arena;
  struct annot_code_scope *unit
      = annot_unit_at (debug->binary, debug->root, address, arena);
  struct annot_code_scope *function
      = unit ? annot_scope_within (unit, address, arena) : NULL;
  struct annot_pieces pieces = { 0 };
  if (!function || function->has_given_pieces)
    return pieces;

  function->has_given_pieces = true;
  Dwarf_Addr base, start, end;
  for (ptrdiff_t next = 0;
       (next = dwarf_ranges (&function->die, next, &base, &start, &end)) > 0;)
    cut_into_pieces (&unit->lines, start, end, &pieces, arena);
  return pieces;
}
