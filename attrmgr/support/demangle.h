/* SPDX-License-Identifier: GPL-3.0-or-later */
/* C++ symbols as names, in bounded time and memory.

   A symbol spells a type once and then refers back to it.  So each level of
   pair<T, T> adds a few bytes to the symbol but doubles the name, and a symbol
   of 200 bytes can stand for gigabytes.  */
#ifndef ANNOT_SUPPORT_DEMANGLE_H
#define ANNOT_SUPPORT_DEMANGLE_H

#include <stdint.h>

#include "base/arena.h"

#define ANNOT_MAX_NAME_BYTES (16 << 10)

/* SYMBOL as it was written, in ARENA; or SYMBOL itself if it is not mangled.

   A name of over ANNOT_MAX_NAME_BYTES loses its parameters and the arguments of
   its templates.  A hash of the symbol then keeps it apart from its overloads:
   "tree<...>::walk(...) #5c1e09a7".  An OpenMP region is named as below.  */
const char *annot_demangle (const char *symbol, struct annot_arena *arena);

/* "FUNCTION [OpenMP region NUMBER, line LINE]", in ARENA.  A LINE of 0 is left
   out.  */
const char *annot_name_region (const char *function, unsigned number,
                               uint64_t line, struct annot_arena *arena);

/* The name alone, with no parameters or return type, as perf prints it.  Null
   if SYMBOL is not mangled or the name is too long.  */
const char *annot_demangle_name (const char *symbol, struct annot_arena *arena);

#endif
